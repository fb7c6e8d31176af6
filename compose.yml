# A hub with Valkey, for a team: see docs/team.md. This file has been checked with `docker compose config`, and never run.
#
# Beside it, put policy.yml, and a .env with Slack's and GitHub's tokens and a VALKEY_PASSWORD. The policy needs:
#   workers: { redis: "redis://:THAT_PASSWORD@valkey:6379", listen: "0.0.0.0:7400" }
# Then: docker compose up -d && docker compose exec hub threadcase worker add NAME
#
# Neither port has TLS, so both are published on loopback. For a private, encrypted network, set PUBLISH_ON in .env to
# this machine's address there.
services:
  hub:
    build: .
    restart: unless-stopped
    stop_grace_period: 60s
    env_file: .env
    depends_on: [valkey]
    ports: ["${PUBLISH_ON:-127.0.0.1}:7400:7400"]
    volumes:
      - data:/data
      - ./policy.yml:/data/home/policy.yml:ro

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    # It saves nothing, since the hub fills it again from the database.
    command: ["valkey-server", "--save", "", "--requirepass", "${VALKEY_PASSWORD:?Set VALKEY_PASSWORD in .env}"]
    ports: ["${PUBLISH_ON:-127.0.0.1}:6379:6379"]

volumes:
  data:
