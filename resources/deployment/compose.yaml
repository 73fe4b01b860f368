# The server and its database, for a proxy on the host. Put DATABASE_PASSWORD (letters and digits), SECRET_KEY and
# any other setting into a file .env beside this one.
name: belegwerk

services:
  server:
    build:
      context: ../..
      dockerfile: resources/deployment/Dockerfile
    init: true
    restart: unless-stopped
    stop_grace_period: 60s
    env_file: .env
    environment:
      DATABASE_URL: mysql://belegwerk:${DATABASE_PASSWORD:?}@database/belegwerk
      SECRET_KEY: ${SECRET_KEY:?}
      # Only the host's proxy reaches the port. Without this, all visitors would share one rate limit.
      TRUST_PROXY: ${TRUST_PROXY:-1}
      DEMO_DATA: ${DEMO_DATA:-0}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/var/lib/belegwerk
    depends_on:
      database:
        condition: service_healthy

  database:
    image: mysql:8.4
    restart: unless-stopped
    command: --innodb-buffer-pool-size=1G
    environment:
      MYSQL_DATABASE: belegwerk
      MYSQL_USER: belegwerk
      MYSQL_PASSWORD: ${DATABASE_PASSWORD:?}
      MYSQL_RANDOM_ROOT_PASSWORD: '1'
    volumes:
      - database:/var/lib/mysql
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
      interval: 5s
      retries: 60

volumes:
  data:
  database:
