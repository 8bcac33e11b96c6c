from trainer.drills.kind import DrillKind, Plan

KIND = DrillKind(
    "look_alikes",
    lambda order: Plan(()),
    group="faces",
    words={
        "kind.look_alikes": {"en": "", "ja": ""},
        "kind.look_alikes.about": {"en": "", "ja": ""},
    },
)
