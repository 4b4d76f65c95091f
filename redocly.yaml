extends: [recommended-strict]
telemetry: off
rules:
  # The package states no licence for the document to repeat.
  info-license: off
  info-license-strict: off
