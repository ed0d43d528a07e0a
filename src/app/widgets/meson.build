# Widgets that show results. They know nothing of the window.
widget_sources = files(
)
