core_sources += files(
  'csv-writer.c',
  'output.c',
  'pulse-csv.c',
  'table-csv.c',
  'tidy-csv.c',
)
