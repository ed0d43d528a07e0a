# Widgets that show results. They know nothing of the window.
widget_sources = files(
  'chart-card.c',
  'chart-tooltip.c',
  'chart-view.c',
  'common.c',
  'even-grid.c',
  'headline-card.c',
  'result-sections.c',
  'result-view.c',
  'save-dialog.c',
  'table-card.c',
  'table-cell.c',
  'table-clipboard.c',
  'table-columns.c',
  'table-model.c',
  'table-view.c',
)
