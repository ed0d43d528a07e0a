programs += 'follower'
programs += 'listener'
programs += 'recorder'
