programs += 'output'
programs += 'printable'
programs += 'result'
