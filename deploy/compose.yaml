name: herdstone

services:
  # The app trusts the proxy's headers, so it must publish no port of its own.
  herdstone:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args:
        EXTRAS: ${HERDSTONE_EXTRAS:-}
    command: ["--groups", "--behind-proxy", "--public-url", "https://${HERDSTONE_DOMAIN}"]
    environment:
      HERDSTONE_PASSWORD: ${HERDSTONE_PASSWORD:-}
    volumes:
      - data:/data
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      HERDSTONE_DOMAIN: ${HERDSTONE_DOMAIN:?set it in deploy/.env}
      HERDSTONE_UPSTREAM: herdstone:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

networks:
  default:
    # Without IPv6, Docker hands Caddy all IPv6 visitors under one address, and they share that address's limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd6b:91c4:7e2a::/64

volumes:
  data:
  certificates:
