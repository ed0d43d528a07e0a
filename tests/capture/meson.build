programs += 'follower'
