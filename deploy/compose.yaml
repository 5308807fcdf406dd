# Two replicas behind nginx, on port 8080: docker compose -f deploy/compose.yaml up --build
name: flipflop

services:
  flipflop:
    build: ..
    image: flipflop
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 10s
    environment:
      FLIPFLOP_LOG_FORMAT: json
      FLIPFLOP_API_KEY: # Taken from the shell, if it is set there.
    deploy:
      replicas: 2
      resources:
        limits: { cpus: "2", memory: 1G }

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      # nginx looks the replicas up when it starts.
      flipflop: { condition: service_healthy, restart: true }
