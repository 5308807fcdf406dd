apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs: { app.kubernetes.io/name: flipflop }
    includeSelectors: true
resources: [deployment.yaml, service.yaml, scaling.yaml]
images:
  # Set newName to where you pushed the image.
  - { name: flipflop, newName: flipflop, newTag: 0.3.0 }
