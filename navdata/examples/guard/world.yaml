# A guard as a behaviour tree. world-xml.yaml has the same guard as Groot2 saves it.
map: ../field.obj
include: [garrison.yaml]

brains:
  guard:
    tree:
      reactive_selector:
        - name: retreat
          sequence:
            - condition: hp_pct < 25 and enemy.distance < 15
            - flee: {distance: 25}
        - name: fight
          reactive_sequence:
            - condition: enemy.visible and distance(enemy, home) < beat
            - sequence:
                - succeed:
                    cooldown: {seconds: 30, do: {emit: {event: say, text: Halt!, target: enemy}}}
                - attack: {damage: 15}
        - name: search
          sequence:
            - condition: enemy and not enemy.visible
            - search: {seconds: 4}
        - name: investigate
          sequence:
            - condition: event.noise
            - search: {at: event.noise, seconds: 3, speed: 2}
        - name: patrol
          repeat:
            - run: {brain: visit, with: {post: [42, 0, 36]}}
            - run: {brain: visit, with: {post: [58, 0, 36]}}

  # A subtree, whose parameter is `post`.
  visit:
    tree:
      sequence:
        - retry: {times: 2, do: {timeout: {seconds: 20, do: {move_to: {to: post, speed: 2}}}}}
        - random:
            - {weight: 3, wait: 1.5}
            - sequence: [{emit: {event: emote, text: yawn}}, {wait: 2.5}]
