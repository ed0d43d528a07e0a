programs += 'filter'
programs += 'resource-views'
programs += 'time-views'
programs += 'value-views'
