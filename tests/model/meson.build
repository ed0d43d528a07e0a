programs += 'builder'
programs += 'units'
programs += 'table-query'
