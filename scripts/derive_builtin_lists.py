"""Rebuild the built-in word lists from Debian's `scowl` package and the extra `frequency`."""

import gzip
import re
from pathlib import Path
from string import ascii_lowercase

from wordfreq import zipf_frequency

from wordgrid.lexicon import Lexicon, storage
from wordgrid.lexicon.rude import rude_words
from wordgrid.model.languages import LANGUAGES
from wordgrid.model.rules import Rules

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).parents[1] / "src/wordgrid/lexicon/data"

SPELLINGS = ["english", "american", "british", "variant_1", "variant_2"]
USUAL_SPELLINGS = SPELLINGS[:3]
# By SCOWL's size, the least Zipf frequency of an everyday word. The frequencies count names and
# foreign words too, so a word that SCOWL thinks rarer needs a higher one.
LEAST_ZIPF = {20: 2.3, 35: 2.7, 40: 3.1, 50: 3.5}
LEAST_ZIPF_OF_AN_INFLECTION = 1.7

# Model-labelled, from among wordfreq's 40,000 commonest words: the ordinary ones that SCOWL lacks,
# files as abbreviations, or takes to be rarer than they are. Each is under the size it gets.
ADDED = {
    35: """
        admin admins app apps auntie aunties backseat barcode barcodes bio bios cellphone
        cellphones daycare downside downsides ebook ebooks fairytale fairytales fundraiser
        fundraisers fundraising goosebumps hardworking hotline hotlines iconic intro intros
        keychain keychains lakeside makeover makeovers maths mindset mindsets netball offline
        playtime remix remixes renewables retro rollercoaster rollercoasters seagull seagulls
        seatbelt seatbelts sparkly stat stats storyline storylines storytelling superhero
        superheroes swimwear takeaway takeaways themed touchscreen touchscreens underway upload
        uploaded uploading uploads videogame videogames wifi""",
    50: """
        affordability airflow analytics anytime audiobook audiobooks backend bestselling biomass
        biopic biotech bloke blokes bootcamp bootcamps bot bots breakaway breakout breakouts
        breastfeeding bro bros camo carb carbs carers celeb celebs chai cheerleading chemo
        collagen congrats coursework curated customizable cutie cuties cyber cybersecurity
        cyborg cyborgs cypher cyphers dataset datasets delusional dodgy droid droids dystopian
        eco ecommerce endgame entrepreneurship ethanol expat expats fanbase fanbases fanfiction
        fave faves fella fellas filmmaking foodie foodies frontline gameplay gamers gaol gaols
        girly glam grandkids grassroots groundwater halal hardcore hijab hijabs hipster hipsters
        hotspot hotspots housemates hydration impactful improv indie indies influencer
        influencers infographic infographics kart karts koi kryptonite leaderboard leaderboards
        lifecycle lifecycles livestream livestreams loch lochs lockdown lockdowns longstanding
        loo loos mag mage mages mags matchday matchup matchups max maxed maxes maxing med meds
        meetup meetups mega merch messaging metadata midfielder midfielders millennials mixtape
        mixtapes morph morphed morphing morphs motorsport motorsports nano nanoparticles
        newfound newsroom onboard onstage outro outros paintball paparazzi payback payout
        payouts photoshoot photoshoots pic pics playbook positivity preseason presenters quinoa
        rad ramen raptor raptors reboot rebooted reboots rebrand rebranded rebranding rebrands
        relatable repost reposts rewatch rewatched rewatching roadmap rockstar rockstars rollout
        routers runtime scrum seawater sec secs setlist shoutout shoutouts showtime signage
        signup signups skincare songwriting stakeholder stakeholders standalone stardust
        starship sustainability synth synths tabletop tech techs telly timeframe timeout
        timeouts transgender undead veg vid vids vlog vlogs voiceover walkthrough walkthroughs
        webpage webpages wellbeing wellness wildcard wildcards wishlist wishlists yay yikes""",
    70: """
        alt anyways argh aww backends bioinformatics collab collabs comp comps crypto dancehall
        dawg dev devs diff diffs econ emo eurozone eww fam fav favs financials fintech forex
        graphene hella jihadi jihadis lightsaber lightsabers luv mech mecha neuro pharma pitbull
        pitbulls prob probs redesignated taekwondo thang thermo whoo woah woohoo""",
}


def words_up_to(size: int, spellings: list[str] = SPELLINGS) -> list[str]:
    files = [file for spelling in spellings for file in SCOWL.glob(f"{spelling}-words.*")]
    if not files:
        raise SystemExit(f"no word lists in {SCOWL}: install Debian's scowl package")
    entries = {
        entry
        for file in files
        if int(file.suffix[1:]) <= size
        for entry in file.read_text(encoding="utf-8").splitlines()
    }
    entries.update(word for own, words in ADDED.items() if own <= size for word in words.split())
    # A board has no accents, so café is played as cafe.
    unaccented = {LANGUAGES["en"].respell(entry, fold_accents=True) for entry in entries}
    return sorted(word for word in unaccented if re.fullmatch("[a-z]+", word))


def inflections(word: str) -> set[str]:
    """What its plural and its tenses would be, if they were regular."""
    stems = {word, word + word[-1], word.removesuffix("e"), re.sub("y$", "i", word)}
    return {word + "s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))}


def everyday() -> list[str]:
    known = {
        word
        for size, least in LEAST_ZIPF.items()
        for word in words_up_to(size, USUAL_SPELLINGS)
        if zipf_frequency(word, "en") >= least
    }
    forms = {form for word in known if len(word) > 2 for form in inflections(word)}
    known |= {
        form
        for form in forms.intersection(words_up_to(50, USUAL_SPELLINGS))
        if zipf_frequency(form, "en") >= LEAST_ZIPF_OF_AN_INFLECTION
    }
    return sorted(known.difference(rude_words(Rules(""), ascii_lowercase)))


def main() -> None:
    lists = {"english": words_up_to(80), "common": words_up_to(50), "everyday": everyday()}
    for name, words in lists.items():
        # Stored compiled, since building the graph would take a third of every command's time.
        compiled = storage.to_bytes(Lexicon(words).graph)
        (DATA / f"{name}.wgl.gz").write_bytes(gzip.compress(compiled, mtime=0))
        print(f"{name}: {len(words):,} words")
    notice = NOTICE.read_text(encoding="utf-8")
    start = notice.index("The collective work is Copyright")
    (DATA / "SCOWL-NOTICE.txt").write_text(
        "The three built-in lists are derived from SCOWL, whose notice follows.\n\n"
        + notice[start:],
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
