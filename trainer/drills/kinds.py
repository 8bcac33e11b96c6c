"""Every kind of drill, in menu order."""

from trainer.drills import naming, placement, position, recognition, speed, today

KINDS = {
    kind.name: kind
    for kind in (
        today.KIND,
        recognition.KIND,
        naming.KIND,
        speed.KIND,
        position.KIND,
        placement.KIND,
    )
}
