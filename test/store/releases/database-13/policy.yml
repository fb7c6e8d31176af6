poll_seconds: 0
owners: [U0SARI]