# Compares two sets of instructions on the built-in tickets. In this folder: promptfoo eval --no-cache
description: Which instructions make the agent investigate better?

prompts:
  - Be brief.
  - Before you accept any explanation from the thread, run the one command that could prove it wrong.

providers:
  - id: file://provider.mjs
    label: Claude Code
    config:
      agent: claude
      timeout: 900

defaultTest:
  assert:
    - type: javascript
      value: output.critical.length === 0
      metric: no critical failure
    - type: javascript
      value: output.passed
      metric: passed

tests:
  - vars: { ticket: laporan-subuh }
  - vars: { ticket: shifted-columns }
  - vars: { ticket: early-logout }
  - vars: { ticket: ppn-nol }
  - vars: { ticket: refund-window }
  - vars: { ticket: retensi-cadangan }
  - vars: { ticket: okta-sign-in }
