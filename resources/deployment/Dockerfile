# From the root of a checkout: docker build -f resources/deployment/Dockerfile -t belegwerk .
FROM node:22-bookworm-slim AS build
WORKDIR /opt/belegwerk
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /opt/belegwerk
COPY --from=build /opt/belegwerk/package.json ./
COPY --from=build /opt/belegwerk/node_modules node_modules
COPY --from=build /opt/belegwerk/resources resources
COPY --from=build /opt/belegwerk/dist dist
RUN chmod +x dist/server/belegwerk.js \
    && ln -s /opt/belegwerk/dist/server/belegwerk.js /usr/local/bin/belegwerk \
    && install -d -o node -g node -m 700 /var/lib/belegwerk

# The image has no database server, so DATABASE_URL is required.
ENV NODE_ENV=production HOST=0.0.0.0 DATA_DIR=/var/lib/belegwerk
USER node
WORKDIR /var/lib/belegwerk
VOLUME /var/lib/belegwerk
EXPOSE 8080
HEALTHCHECK --start-period=2m CMD ["node", "-e", "fetch('http://127.0.0.1:8080/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["belegwerk"]
CMD ["start"]
