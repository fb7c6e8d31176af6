# docker build -t threadcase .
# docker run -d --restart unless-stopped --stop-timeout 60 --env-file .env -v threadcase:/data threadcase
# Agents and runs need a wall, which Docker forbids by default. `threadcase doctor` names the flags that allow it.
FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends git ca-certificates bubblewrap socat && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
RUN ln -s /app/dist/main.js /usr/local/bin/threadcase && install -d -o node -m 700 /data /data/home
USER node
ENV THREADCASE_HOME=/data/home THREADCASE_HOST=0.0.0.0
VOLUME /data
# An empty PORT in .env would otherwise leave Socket Mode with no health endpoint.
CMD ["sh", "-c", "PORT=${PORT:-3000} exec threadcase serve"]
HEALTHCHECK CMD node -e "fetch('http://127.0.0.1:' + (process.env.PORT || 3000) + '/health').then((r) => process.exit(r.ok ? 0 : 1))"
