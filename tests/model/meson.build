programs += 'builder'
programs += 'units'
programs += 'table-query'
programs += 'events'
