programs += 'log-corpus'
