from trainer.drills.kind import DrillKind, Plan

KIND = DrillKind(
    "spellings",
    lambda order: Plan(()),
    group="faces",
    words={"kind.spellings": {"en": "", "ja": ""}, "kind.spellings.about": {"en": "", "ja": ""}},
)
