programs += 'builder'
programs += 'units'
