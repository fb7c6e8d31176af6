# Create the app at https://api.slack.com/apps with "From a manifest". docs/slack.md explains each scope.
display_information:
  name: Threadcase
  description: Turns a thread into a ticket and drafts replies privately. Posts only on your command.
features:
  bot_user:
    display_name: Threadcase
    always_online: false
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: false
  shortcuts:
    - name: Capture as ticket
      type: message
      callback_id: capture_as_ticket
      description: Keep this thread as a ticket. Only you see the result.
    - name: Cite on a ticket
      type: message
      callback_id: cite_message
      description: Use this message as evidence, or as the owner's answer. Only you see the result.
  slash_commands:
    - command: /ticket
      description: Work on a captured ticket
      usage_hint: status | draft | send | list | search | help
      should_escape: true
oauth_config:
  scopes:
    bot:
      - commands
      - channels:history
      - groups:history
      - channels:read
      - groups:read
      - users:read
      # - files:read # Add this to read attached logs and bundles, and to fetch images if the policy keeps them.
      - chat:write # Remove this line for a draft-only bot that Slack itself keeps from posting.
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - message.channels
      - message.groups
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
