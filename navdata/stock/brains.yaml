# The brains that every world has. A world's own brain of the same name replaces one of these.
brains:
  # Stands, and obeys orders.
  idle:
    states:
      idle:
        do: stand

  # Strolls about within roam_radius of its home.
  roamer:
    vars: {roam_radius: 10}
    states:
      roam:
        do: {wander: {radius: roam_radius}}
