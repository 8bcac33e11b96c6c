"""Every rule set, by the name that a record gives it."""

from trainer.karuta.rulesets import competitive

RULE_SETS = {rules.name: rules for rules in (competitive.RULES,)}
