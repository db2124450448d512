BBBBBBB BBBBBBBBBBBBBBBBBBBBB
BBBB BBBB BBBBBBBBBBBBBBBBB

BBBBB BBBBB gettext(u'Pace and absences')  X BBBBBBBB

BBBBB BBBB
  XXXX XXXXXXXXXXXXXXX
    XXXX XXXXXXXXXXXXXXXXXXXXXXXX gettext(u'Pace and absences') XXXXXXXXXXX

    XXXXXXXXX
      XXXX gettext(u'Deadlines') XXXXX
      BB BBBBB
        XXX ngettext(u'This table waits %(count)s hour for a move.', u'This table waits %(count)s hours for a move.', count) SSSS SSSSS SSSSS SSSSSSSSS SSSS SSS S SSSSSPPPP PPPPP PPPPP PPPPPPPPP PPPPP PPP P PPPPPXXXX
      BBBB
        XXXBB BBBB gettext(u'This table has no deadlines. Set a pace, and nobody holds the others up.') BBBB gettext(u'This table has no deadlines. The GM can set a pace.') BBBBBXXXX
      BBBBB
      XX XXXXXXXXXXXXXX gettext(u'With a pace, whoever is awaited gets one reminder. When their time is up, their standing order runs or their turn passes, and a requested roll is rolled. Only the GM ends a round.') XXXX
      BB BBBB
        XXXXX XXXXXXXXXXXXX XXXXXXXXXXXXXX
          BBBBBBBBBBFFFFFF
          XXXXXXX XXXXXXXXXX XXXXXXXXXXXX XXXXXXXXX XXXXXXXXXXXXX gettext(u'Save the pace') XXXXXXXXX
        XXXXXXX
      BBBBB
    XXXXXXXXXX

    BB BBBBBB BB BBBBBBBBBBBB
      XXXXXXXX XXXXXXXXXXXXXX XXXXXX XXXXXXXXXXXX
        XXXX gettext(u'Standing orders') XXXXX
        BB BBBBBBXX XXXXXXXXXXXXXX gettext(u'One tag for a round of a fight, such as <code>%(example)s</code>, for when your time is up or you are away. If there is none, or it cannot be done then, the turn passes.') SSS SSS SSS S SSSSS SS S SSSSSS SSSS SS SSSSSSSSSSSSSSSSSSSSSSSSS SSS SSSS SSSS SSSS SS SS SS SSS SSS SSSSS SS SSSSS SS SSSSS SS SS SSSSSS SS SSSS SSSSS SSS SSSS SSSSSSSXXXXBBBBB
        BBB BBBB BBBB BB BBBBBBBBBBBB
          XXXXX XXXXXXXXXXXXX XXXXXXXXXXXXXXXX XXXXXXXXXXXXXX
            BBBBBBBBBBFFFFFF
            XXXXXXX XXXXXXXXXX XXXXXXXXXXXX XXXXXXXXX XXXXXXXXX gettext(u'Save the order') XXXXXXXXX
          XXXXXXX
        BBBBBB
        BB BBBBBBBBBBBB
          XXX XXXXXXXXXXXXXBBB BBBBB BBB BB BBBBBBBBBBBBXXXXXXXXX XXXXXXXXXXXXXXXXXXXX XXXXXXXXXXXXXXXXXXXXBBBBBBXXXXX
        BBBBB
      XXXXXXXXXX
    BBBBB

    XXXXXXXX XXXXXXXXXXXXXX XXXXXX XXXXXXXXXXXXXX
      XXXX gettext(u'Absences') XXXXX
      BB BBBBBBBB
        XXX XXXXXXXXXXXXX
          BBB BBBBBBB BB BBBBBBBB
            XXXX
              XXXX XXXXXXXXXXXXX
                XXXXXXX
                XXXX XXXXXXXXXXXX XXXXXXX gettext(u'From %(first)s to %(last)s') SSSS SSSSSSSSS SS SSSSSSSS X BB BBBBBBBBBBBBBBBB gettext(u'lent to %(name)s') SSSS SS SSSSSSSSBBBB gettext(u'on standing orders') BBBBBXXXXXX
              XXXXXX
              BB BBBBBBB BB BBBBXXXXX XXXXXXXXXXXXXXBBBBBBBBBBXXXXXXX XXXXXXXXXX XXXXXXX XXXXXXXXX XXXXXXXXXXXXX gettext(u'End my absence') XXXXXXXXXXXXXXXXBBBBB
            XXXXX
          BBBBBB
        XXXXX
      BBBB
        XX XXXXXXXXXXXXXX gettext(u'Nobody has said that they will be away.') XXXX
      BBBBB
      BB BBBB
        XXXXX XXXXXXXXXXXXX XXXXXXXXXXXXXXXXXX XXXXXXXXXXXXXX
          BBBBBBBBBBFFFFFF
          XXXXXXX XXXXXXXXXX XXXXXXXXXXXX XXXXXXXXX XXXXXXXXXXXXX gettext(u'Save my absence') XXXXXXXXX
        XXXXXXX
      BBBBB
    XXXXXXXXXX
  XXXXXX
BBBBBBBB
