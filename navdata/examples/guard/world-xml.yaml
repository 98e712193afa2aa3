map: ../field.obj
include: [garrison.yaml]

brains:
  guard: {tree: guard.xml}
