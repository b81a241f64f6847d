"""English words that no teacher wants a class to find. A model chose them; the list is short."""

import codecs

# In ROT13, so that nobody has to read them by accident. Each also rules out its longer forms.
RUDE_WORDS = codecs.decode(
    """
    nany nahf nefr nff onyyf onfgneq ovgpu oybjwbo obyybpx obare obbo ohttre ohz ohgg puvax pyvg
    pbpx pbba penc phz phag qntb qnza qvpx qvyqb qhzo qlxr rebgvp snt sneg srpx shpx shx tnl tbbx
    uryy uvgyre ubzb ubbxre ubeal vqvbg vaprfg wnc wrex wvmm xvxr xvyy xxx xabo zvys zbeba anxrq
    anmv arteb avttn avttre avccyr ahqr betnfz betl cnxv crqb crr cravf crei cvzc cvff cbb cbbs
    cbea cevpx chor chffl dhrre encr encvfg ergneq fpebghz frzra frk funt fuvg fxnax fynt fyhg
    fzhg fcrez fcvp fchax fgsh fghcvq fhpx grfgvpyr gvg gbffre genaal gheq gjng intvan ihyin jnax
    juber jbt jbc jgs kkk
    """,
    "rot13",
).split()
