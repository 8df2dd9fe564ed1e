services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      # Whatever .env says, the database stays on the volume.
      BOT_DATABASE: /data/igra.db
    volumes:
      - data:/data
    logging:
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
