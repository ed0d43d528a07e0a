core_sources += files(
  'chart-image.c',
  'csv-writer.c',
  'output.c',
  'pulse-csv.c',
  'table-csv.c',
  'tidy-csv.c',
)
