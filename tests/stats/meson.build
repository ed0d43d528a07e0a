programs += 'describe'
