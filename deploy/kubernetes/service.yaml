apiVersion: v1
kind: Service
metadata:
  name: flipflop
spec:
  ports:
    - { name: http, port: 80, targetPort: http }
