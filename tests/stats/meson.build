programs += 'describe'
programs += 'change-points'
programs += 'growth'
programs += 'spans'
