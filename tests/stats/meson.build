programs += 'describe'
programs += 'change-points'
