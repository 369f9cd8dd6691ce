"""Nothing that a person entered is lost or swapped, and an answer belongs to the question on the screen."""
import json
from urllib.parse import quote

from selenium.webdriver.common.keys import Keys

from browser import ANSWER, PageCase
from serving import until

OUTPUT = "Your simulator's output"
# Far from the 54.7% of nine players with two wolves.
LONG_RESULTS = b"outcome\n" + b"wolves_win\n" * 4000 + b"village_wins\n" * 1000


def coin(chance):
    return json.dumps({"format": "oddsmith-game/1", "start": "toss", "states": {
        "toss": {"chance": [[f"{chance}%", "h"], [f"{100 - chance}%", "t"]]},
        "h": {"outcome": "heads"}, "t": {"outcome": "tails"}}})


class Work(PageCase):
    def restore(self, name):
        self.page.tap(until(lambda: [chip.text for chip in self.page.driver.find_elements(
            "css selector", "[aria-label='Your earlier work'] button") if chip.text.startswith(name)])[0])

    def test_the_open_tab_and_the_chosen_kind_change_nothing(self):
        page = self.page
        page.open("bidding?alice=3&bob=2&rounds=2")
        page.tap("Alice's points: one more")
        for name in ("Bidding", "Most rounds"):
            page.tap(name)
            self.assertEqual(page.value("Alice's points"), "4")
        page.back()
        self.assertEqual(page.value("Alice's points"), "3")

    def test_each_kind_keeps_its_work_through_tabs_and_reloads(self):
        page = self.page
        page.open("matrix")
        page.tap("Win rates")
        page.type("Name of row 1", "Monk")
        page.tap("Payoffs")
        page.type("Row 1, column 1", "61")
        page.tap("Risk")
        page.reload()
        page.tap("Match-ups")
        self.assertEqual(page.value("Row 1, column 1"), "61")
        page.tap("Win rates")
        self.assert_shows(ANSWER, "Monk 33.3%")

    def test_what_an_example_a_link_or_back_replaces_can_be_had_again(self):
        page = self.page
        page.open("own-game")
        page.open_file(coin(31).encode(), "mine.json")
        page.tap("Craps")
        page.reload()
        self.restore("mine.json")
        self.assert_shows(ANSWER, "heads 31.0%")
        page.open("own-game?text=" + quote(coin(12)))
        self.assert_shows(ANSWER, "heads 12.0%")
        page.type("Your game", coin(44))
        page.back()
        page.tap("Risk")
        page.tap("Your game")
        self.restore("Typed")
        self.assert_shows(ANSWER, "heads 44.0%")
        self.restore("mine.json")
        self.assert_shows(ANSWER, "heads 31.0%")

    def test_a_long_file_outlasts_a_tab_a_reload_and_back(self):
        page = self.page
        page.open("check?game=werewolf&players=9&wolves=2&text=wolves_win,5470%0Avillage_wins,4530")
        page.open_file(LONG_RESULTS)
        for away in (lambda: (page.tap("Risk"), page.tap("Check")), page.reload,
                     lambda: (page.tap("Risk"), page.reload(), page.back())):
            away()
            until(lambda: "5,000 games" in page.card(ANSWER))
            self.assert_shows(ANSWER, "do not fit")
        page.open("check?game=werewolf&players=9&kept-text=elsewhere")
        self.assert_shows(ANSWER, "too long to come with the link")

    def test_a_file_of_five_megabytes_is_not_laid_out_and_its_fault_is_shown(self):
        page = self.page
        page.open("check")
        rows = b"outcome\n" + b"wolves_win\n" * 240_000
        page.open_file(rows + b"village_wins\n" * 200_000)
        until(lambda: "440,000 games" in page.card(ANSWER))
        self.assertLess(page.script("return document.body.textContent.length"), 20_000)
        self.assertEqual(page.text("textarea.file"), "")
        page.open_file(rows + b"a,b,c\n" + b"village_wins\n" * 200_000)
        until(lambda: page.text(".gutter mark") == "240002")
        self.assertIn("a,b,c", page.text("pre.file"))

    def test_a_refused_file_leaves_no_verdict_and_spoils_nothing(self):
        page = self.page
        page.open("check")
        before = page.value(OUTPUT)
        page.open_file(b"PK\3\4" + bytes(range(256)), "results.xlsx")
        self.assert_shows(ANSWER, "results.xlsx could not be opened", "save the sheet as CSV")
        self.assertNotIn("Expected", page.text("main"))
        page.tap("Go back to what was there")
        self.assertEqual(page.value(OUTPUT), before)
        self.assert_shows(ANSWER, "The sample results do not fit")

    def test_a_reading_that_was_chosen_for_one_file_is_not_forced_on_the_next(self):
        page = self.page
        page.open("matrix?game=matrix&text=0,1,2%0A3,-1,4%0A-2,4,5")
        self.assert_shows(ANSWER, "How should this be read?")
        page.tap("As payoffs with a header and no column of names")
        self.assertEqual([page.value("Name of column 1"), page.value("Row 1, column 1")], ["0", "3"])
        page.open_file(b"3,-1\n-2,4\n")
        self.assert_shows("Good to know", "with no header")

    def test_typing_in_a_long_file_leaves_its_copy_on_another_screen(self):
        page = self.page
        page.open("own-game")
        page.open_file((coin(31) + " " * 40_000).encode())
        page.tap("Check results against it")
        page.type(OUTPUT, "heads,310\ntails,690")
        page.tap("Your game")
        page.find("Your game", "textarea").send_keys(" ", Keys.BACKSPACE, " ")
        page.reload()
        page.tap("Check")
        until(lambda: "The results fit" in page.card(ANSWER))

    def test_two_tabs_of_the_browser_keep_their_own_work(self):
        page, first = self.page, self.page.driver.current_window_handle
        page.open("beats?text=mine beats yours")
        page.tap("Risk")
        page.driver.switch_to.new_window("tab")
        page.open("beats?text=theirs beats ours")
        page.driver.close()
        page.driver.switch_to.window(first)
        page.tap("Who beats whom")
        self.assert_shows(ANSWER, "Always play mine")
        self.restore("From a link")
        self.assert_shows(ANSWER, "Always play theirs")

    def test_back_closes_a_fraction(self):
        page = self.page
        page.open("werewolf?players=5&wolves=1")
        page.tap("Players: one more")
        page.tap("Wolves win: 53.3%")
        page.back()
        self.assertEqual(page.text("dialog"), "")

    def test_an_answer_on_its_way_out_takes_no_taps_and_is_soon_gone(self):
        page = self.page
        page.open("risk?defenders=10&target-odds=90%25")
        page.hold_replies()
        page.tap("Defending armies: one more", settle=False)
        page.script("document.querySelector('.needed button').click()")
        page.tap("Attacking armies: one more", settle=False)
        until(lambda: "%" not in page.text(".reply"))
        page.release()
        self.assertEqual(page.text("code"), "oddsmith risk --defenders 11 --target-odds 90%")

    def test_a_late_reply_never_replaces_a_newer_one(self):
        page = self.page
        page.open("werewolf?players=6&wolves=1")
        page.hold_replies()
        page.tap("Players: one more", settle=False)
        until(lambda: page.script("return window.held"))
        page.script("Response.prototype.json = "
                    "async function () { return JSON.parse(await this.text()); }")
        page.tap("Players: one more")
        page.release()
        self.assert_shows(ANSWER, "45.7% Wolves win")

    def test_a_territory_takes_its_rules_with_it(self):
        page = self.page
        page.open("risk?attackers=10&defenders=3,2,4&territory=2:defend-bonus=1%0A1:leave=2")
        page.tap("Remove Territory 1")
        self.assert_shows(ANSWER, "74.8% Attacker wins")

    def test_a_rule_that_was_set_aside_comes_back(self):
        page = self.page
        page.open("werewolf?players=8&wolves=2&vote=ballots&betrayal=1/3")
        page.tap("More rules2 set")
        page.tap("At random")
        page.reload()
        page.tap("More rules")
        page.tap("Ballots")
        self.assertEqual(page.value("Betrayal"), "1/3")

    def test_results_go_along_to_another_game_whose_rules_are_kept(self):
        page = self.page
        page.open("check?game=risk&attackers=3&defenders=2")
        page.choose("The game that it plays", "Werewolf")
        page.type(OUTPUT, "attacker_wins,656\ndefender_wins,344")
        page.choose("The game that it plays", "Risk")
        self.assert_shows(ANSWER, "The results fit")
