"""The middle layer: functions of JSON values and schema nodes. It knows no class."""
