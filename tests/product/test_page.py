"""The page, in a browser the width of a phone. The expected figures are published, or worked out by hand."""
import json
import shlex
import unittest

from selenium.webdriver.common.keys import Keys

from browser import ANSWER, ON_SITE, PageCase, only_in_chromium
from serving import status_of, until
from support import PROGRAM, run

DEAR = "bidding?game=oshi-zumo&alice=250&bob=249"  # half a minute or more
SCREENS = ["werewolf?players=12&roles=thief,cupid", "risk?attackers=12345&defenders=5,3", "risk", "matrix?",
           "beats", "bidding?alice=4&bob=3&rounds=3&blind=true", "own-game", "check", "risk-roll"]
# The elements whose text runs out of them, or off the screen.
OVERFLOWING = """
const scrolls = (e) => e.closest('.scroller, .sheet, .lined, .unseen, .histogram, select');
return [...document.querySelectorAll('main *, nav a')].filter((e) => e.checkVisibility() && !scrolls(e)
  && (e.getBoundingClientRect().right > innerWidth || (e.matches('button, .stepper input, a')
                                                       && e.scrollWidth > e.clientWidth + 1)))
  .map((e) => e.outerHTML.slice(0, 150));
"""


class Page(PageCase):
    def test_nothing_runs_together_on_a_phone_or_with_large_text(self):
        for link in SCREENS:
            self.page.open(link)
            self.page.script("for (const fold of document.querySelectorAll('details')) fold.open = true")
            for size in ("100%", "200%"):
                with self.subTest(link=link, size=size):
                    self.page.script("document.documentElement.style.fontSize = arguments[0]", size)
                    self.assertEqual(self.page.script(OVERFLOWING), [])

    @only_in_chromium
    def test_every_screen_opens_answered_labelled_and_within_the_phone(self):
        page = self.page
        page.open("")
        for tab, question in [("Risk", "attack"), ("Match-ups", "pick"), ("Who beats whom", "balanced"),
                              ("Bidding", "bid"), ("Your game", "worth"), ("Check", "simulator"),
                              ("Werewolf", "fair")]:
            with self.subTest(tab):
                page.tap(tab)
                until(lambda: question in page.text("h1"))
                page.settle()
                self.assertEqual(page.text(".refusal, .error"), "")
                page.script("for (const fold of document.querySelectorAll('details')) fold.open = true")
                self.assertLessEqual(page.script("return document.documentElement.scrollWidth"), 360)
                nodes = page.driver.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
                names = [node["name"]["value"] for node in nodes if not node["ignored"]
                         and node["role"]["value"] in ("button", "textbox", "switch", "combobox", "link")]
                self.assertTrue(names and all(names), names)

    def test_taps_change_the_odds_and_the_address_keeps_up(self):
        page = self.page
        page.open("werewolf?players=7&wolves=2")
        page.tap("Players: one more")
        self.assert_shows(ANSWER, "77.1% Wolves win")
        page.tap("Seer")
        self.assert_shows(ANSWER, "59.1% Wolves win")
        self.assertTrue(page.driver.current_url.endswith("#/werewolf?players=8&wolves=2&roles=seer"))
        page.driver.refresh()
        page.settle()
        self.assert_shows(ANSWER, "59.1% Wolves win")
        page.driver.back()
        until(lambda: "77.1% Wolves win" in page.card(ANSWER))
        self.assertEqual(page.find("Seer").get_attribute("aria-pressed"), "false")

    def test_the_keyboard_changes_a_number_and_reaches_the_exact_fraction(self):
        page = self.page
        page.open("werewolf?players=5&wolves=1")
        page.find("Players", "input").send_keys(Keys.ARROW_UP)
        page.find("Wolves win: 53.3%").send_keys(Keys.ENTER)
        self.assertEqual(page.text("dialog .fraction"), "8 / 15")
        page.driver.switch_to.active_element.send_keys(Keys.ESCAPE)
        until(lambda: page.driver.switch_to.active_element.text == "53.3%")

    def test_a_fair_deck_and_a_cell_of_the_heat_map_can_be_dealt(self):
        page = self.page
        page.open("werewolf?players=8&wolves=2")
        deck = page.driver.find_element("css selector", ".decks button")
        odds = deck.find_element("css selector", ".warm:is(b)").text
        deck.send_keys(Keys.ENTER)
        page.settle()
        self.assert_shows(ANSWER, "fair game", f"{odds} Wolves win")
        page.open("werewolf?players=8&wolves=2")
        page.script("document.querySelector('.heat tbody tr:nth-child(3) button').click()")  # 5 against 1
        page.settle()
        self.assert_shows(ANSWER, "53.3% Wolves win")

    def test_the_middle_of_a_game(self):
        page = self.page
        page.open("werewolf?players=3&wolves=1")
        page.tap("In the middle of a game?")
        page.tap("Day")
        self.assert_shows(ANSWER, "66.7% Wolves win")
        page.type("Known to be innocent", "1")
        self.assert_shows(ANSWER, "50.0% Wolves win")

    def test_folded_rules_come_from_the_catalogue_and_go_when_they_no_longer_apply(self):
        page = self.page
        page.open("werewolf?players=8&wolves=2")
        page.tap("More rules")
        page.tap("Ballots")
        page.tap("Captain")
        self.assert_shows(ANSWER, "83.0% Wolves win")
        page.tap("At random")
        self.assert_shows(ANSWER, "77.1% Wolves win")

    def test_an_error_stands_beside_its_field_in_the_page_s_words(self):
        page = self.page
        page.open("werewolf?players=6&wolves=1")
        page.type("Players", "six")
        self.assertEqual(page.text("[data-option=players] .error"),
                         "“Players” takes a whole number, not 'six'.")
        self.assertEqual(page.text(".figure"), "")
        page.type("Players", "6")
        self.assertEqual(page.text(".error"), "")
        self.assert_shows(ANSWER, "53.3%")
        page.open("risk?attackers=3&defenders=2&attack-sides=99")
        self.assertIn("from 1 to 20", page.text("details[open] [data-option=attack-sides] .error"))

    def test_a_misspelt_link_says_what_it_left_out(self):
        self.page.open("werewolf?players=6&role=seer")
        self.assert_shows(ANSWER, "53.3%", "“role”, which is no rule")

    @unittest.skipIf(ON_SITE, "it has no server")
    def test_long_work_can_be_cancelled_and_the_server_then_stops_it(self):
        page = self.page
        page.open(DEAR, settle=False)
        [worker] = until(self.server.busy_workers)
        page.tap("Cancel")
        self.assert_shows(ANSWER, "Cancelled", "Ask again")
        until(lambda: not status_of(worker))

    def test_the_question_is_simulated_shown_as_a_command_and_downloaded(self):
        page = self.page
        page.open("matrix?variant=well")
        page.tap("Simulate it")
        self.assert_shows("See it played", "10,000 games", "they agree", "33.33%")
        program, *words = shlex.split(page.text("code"))
        self.assertEqual([program, *words], ["oddsmith", "rps", "well", "--analyse"])
        for form in ("json", "csv"):
            page.tap(f"Download {form.upper()}")
            file = self.folder / f"rps.{form}"
            saved = until(lambda: file.exists() and file.read_text())
            self.assertEqual(saved, run(PROGRAM, *words, f"--{form}"))

    def test_a_battle_and_a_chain_with_a_capital(self):
        page = self.page
        page.open("risk?attackers=3&defenders=2")
        self.assert_shows(ANSWER, "65.6% Attacker wins")
        self.assert_shows("What it will cost", "1.41")
        self.assert_shows("How many you need", "3 for 50%", "5 for 80%")
        self.assert_shows("If you are defending", "Highest 6 5 4 3 2 1 6 1 1 2")
        page.tap("Then another territory")
        page.type("Territory 2", "1")
        self.assert_shows("How far you get", "65.6%", "36.1%")
        page.open("risk?attackers=3&defenders=1,3&capitals=2")
        page.tap("Remove Territory 1")
        self.assertEqual(page.text("code"), "oddsmith risk --attackers 3 --defenders 3 --capitals 1")
        page.tap("Capital")
        self.assert_shows(ANSWER, "47.0% Attacker wins")

    def test_names_stay_text_and_a_file_is_read_in_its_own_encoding(self):
        self.page.open("beats")
        game = "<img src=x> beats café\ncafé beats __proto__\n__proto__ beats <img src=x>"
        self.page.open_file(game.encode("utf-16"))
        self.assert_shows(ANSWER, "<img src=x> 33.3%", "café 33.3%", "__proto__ 33.3%")
        self.assertEqual(self.page.driver.find_elements("css selector", "main img"), [])

    def test_a_file_may_be_dropped(self):
        self.page.open("matrix?game=matrix&text=1")
        self.page.script("""
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([',a,b\\nup,3,0\\ndown,0,1\\n'], 'game.csv'));
            const drop = new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true});
            document.querySelector('[data-option=text]').dispatchEvent(drop);
            """)
        until(lambda: "down 75.0% up 25.0%" in self.page.card(ANSWER))

    def test_what_is_impossible_reads_so_under_bounds_too(self):
        self.page.open("risk?attackers=3&defenders=9&rounds=2&arithmetic=bounds")
        self.assert_shows(ANSWER, " 0% Attacker wins")
        self.assert_shows("How many you need", "no number of armies")

    def test_bidding_open_and_blind(self):
        page = self.page
        page.open("bidding?alice=3&bob=2&rounds=2")
        self.assert_shows(ANSWER, "Alice has the edge 0.5 Alice's chance to win, less Bob's")
        self.assert_shows("How it ends with these bids", "50.0% Alice wins")
        self.assert_shows("The best bids", "Alice Bid", "Bob Bid")
        page.open("bidding?alice=6&bob=5&rounds=3")
        page.tap("Blind")
        self.assert_shows("The best bids", "The first round Bid", "Round 2, having bid 2 and won Bid")
        page.open("bidding?points=4&rounds=3")
        self.assert_shows(ANSWER, "It is an even game")

    def test_an_own_game_with_its_moves_its_warnings_and_its_secrets(self):
        page = self.page
        page.open("own-game")
        self.assert_shows("What each move is worth", "bold best 0.65 safe costs 0.1 0.55")
        page.tap("second")
        self.assert_shows("What each move is worth", "safe best 0.5 bold costs 0.05 0.45")
        states = {"toss": {"chance": [["1/4", "won"], ["3/4", "lost"]]}, "won": {"outcome": "win"},
                  "lost": {"outcome": "loss"}, "island": {"outcome": "win"}}
        page.open_file(json.dumps({"format": "oddsmith-game/1", "start": "toss", "states": states}).encode())
        self.assert_shows(ANSWER, "win 25.0%", "unreachable from the start: 'island'")
        page.tap("Kuhn poker")
        until(lambda: "worth −0.0556" in page.card(ANSWER))
        self.assert_shows("The best play", "The second player", "K, facing a bet call 100%")

    def test_a_check_fails_and_offers_the_rule_that_fits(self):
        page = self.page
        page.open("check?game=werewolf&players=9&wolves=2&text=wolves_win,5470%0Avillage_wins,4530")
        self.assert_shows(ANSWER, "results fit", "10,000 games")
        page.type("Your simulator's output", "wolves_win,6920\nvillage_wins,3080")
        self.assert_shows(ANSWER, "do not fit")
        self.assert_shows("Observed beside expected", "69.20% too high 54.")
        page.tap("The village lynches: Ballots")
        self.assert_shows(ANSWER, "results fit")
