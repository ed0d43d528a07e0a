repo:
  namespace: anemo
