programs += 'describe'
programs += 'change-points'
programs += 'growth'
