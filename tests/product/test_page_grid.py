"""The grid is a spreadsheet over the table that the library read."""
from urllib.parse import quote

from selenium.webdriver.common.keys import Keys

from browser import ANSWER, PageCase
from serving import until


class Grid(PageCase):
    def open(self, text, more=""):
        self.page.open(f"matrix?game=matrix&text={quote(text)}{more}")

    def rows(self):
        return self.page.script("return [...document.querySelectorAll('.sheet tr')].map((row) => "
                                "[...row.querySelectorAll('input:not([placeholder=–])')]"
                                ".map((box) => box.value).join('|'))"
                                ".filter(Boolean)")

    def test_a_win_rate_keeps_its_mirror(self):
        page = self.page
        self.open(",A,B\nA,-,60%\nB,40%,-", "&win-rates=true&against=B=1")
        page.type("Row 1, column 2", "30%")
        self.assertEqual(self.rows(), ["|A|B", "A|30%", "B|70%"])
        self.assert_shows("Against your opponent's habits", "A costs 0.4 −0.4")
        page.tap("Add an option")
        self.assert_shows(ANSWER, "Give a win rate for Option 3")
        page.type("Row 3, column 2", "8-2")
        self.assert_shows("Against your opponent's habits", "Option 3 best 0.6")
        page.reload()
        self.assertEqual(self.rows(), ["|A|B|Option 3", "A|30%|", "B|70%|20%", "Option 3||8-2"])

    def test_an_edit_changes_its_own_cell_whatever_the_file_s_shape(self):
        for text in ("3,-1\n-2,4", "[[3, -1], [-2, 4]]", "3,0;-1,0\n-2,0;4,0",
                     "payoff,column,row\n3,1,1\n-1,2,1\n-2,1,2\n4,2,2"):
            with self.subTest(text):
                self.open(text)
                self.page.type("Row 1, column 1", "9")
                self.assertEqual(self.rows(), ["|1|2", "1|9|-1", "2|-2|4"])
                self.assert_shows(ANSWER, "at least 2.13")  # (36 - 2) / 16
                self.page.tap("Add a row")
                self.assertEqual(self.page.text(".error"), "")

    def test_a_chart_s_columns_may_be_in_another_order_or_it_may_be_a_list(self):
        for text in (",C,B,A\nA,20,60,-\nB,70,-,40\nC,-,30,80",
                     "deck,opponent,wins,losses\nA,B,6,4\nA,C,2,8\nB,C,7,3"):
            with self.subTest(text):
                self.open(text, "&win-rates=true")
                self.page.type("Row 1, column 3", "45")
                self.assertEqual(self.rows(), ["|A|B|C", "A|60%|45", "B|40%|70%", "C|55%|30%"])

    def test_a_bare_rate_means_the_same_whatever_is_typed_next(self):
        self.open(",A,B,C\nA,-,6,2\nB,4,-,7\nC,8,3,-", "&win-rates=true")
        self.page.type("Row 1, column 2", "7")
        self.assertEqual(self.page.value("Row 2, column 1"), "93%")
        self.page.type("Row 2, column 3", "55")
        self.assertEqual(self.rows(), ["|A|B|C", "A|7%|20%", "B|93%|55", "C|80%|45%"])

    def test_a_chart_s_body_is_pasted_on_its_diagonal_and_a_renaming_spoils_only_the_habits(self):
        self.open(",A,B,C\nA,-,,\nB,,-,\nC,,,-", "&win-rates=true&against=A=1")
        self.page.paste("Row 1, column 1", "5\t6\t4\n4\t5\t6\n6\t4\t5")
        self.page.type("Name of row 1", "Ann")
        self.assert_shows(ANSWER, "Ann 33.3% B 33.3% C 33.3%")
        self.assert_shows("Against your opponent's habits", "no option 'A'")

    def test_any_option_can_be_removed(self):
        self.open(",a,b,c\nx,1,2,3\ny,4,5,7\nz,9,0,8")
        self.page.tap("Remove row 1")
        self.page.tap("Remove column 2")
        self.assertEqual(self.rows(), ["|a|c", "y|4|7", "z|9|8"])
        self.assert_shows(ANSWER, "Always play z", "at least 8")

    def test_a_row_a_column_and_a_block_go_where_they_are_pasted(self):
        page = self.page
        self.open(",a,b\nx,1,2\ny,3,0")
        for box, text, rows in [("Row 2, column 1", "5\t6\r\n", ["|a|b", "x|1|2", "y|5|6"]),
                                ("Row 1, column 2", "7\n8\n", ["|a|b", "x|1|7", "y|5|8"]),
                                ("Name of row 1", "go up\ngo down", ["|a|b", "go up|1|7", "go down|5|8"]),
                                ("Row 2, column 2", "9,5\n2,5",
                                 ["|a|b", "go up|1|7", "go down|5|9,5", "Row 3|0|2,5"]),
                                ("Row 2, column 2", "9\t4\n-2\t6",
                                 ["|a|b|Column 3", "go up|1|7|0", "go down|5|9|4", "Row 3|0|-2|6"]),
                                ("Row 2, column 2", "\tl\tr\nup\t3\t0\ndown\t0\t1\n",
                                 ["|l|r", "up|3|0", "down|0|1"])]:
            page.paste(box, text)
            until(lambda: self.rows() == rows)
        page.settle()
        self.assert_shows(ANSWER, "down 75.0% up 25.0%", "0.75")

    def test_any_name_will_do(self):
        self.open(",a,b\nx,3,0\ny,0,1")
        for name in ("#1", 'say "a,b"', "Total", "7", "a; b | c"):
            self.page.type("Name of row 2", name)
            self.page.reload()
            self.assert_shows(ANSWER, f"{name} 75.0%")
            self.assertEqual(self.page.value("Name of row 2"), name)

    def test_a_bad_cell_is_marked_and_named_also_in_a_file_that_comes_so(self):
        page = self.page
        self.open("# a title\n,a,b\nup,3,oops\ndown,0,1")
        for box, place in (("Row 1, column 2", "“up” against “b”: 'oops'"),
                           ("Row 2, column 1", "“down” against “a”")):
            marked = page.driver.find_elements("css selector", "[aria-invalid]")
            self.assertEqual([each.get_attribute("aria-label") for each in marked], [box])
            self.assertIn(place, page.text(".error"))
            page.type("Row 2, column 1", "x")
            page.type("Row 1, column 2", "0")

    def test_names_are_whole_and_stay_in_sight_and_the_keys_move_about(self):
        page = self.page
        names = [f"Champion {n}" for n in range(8)]
        self.open("\n".join([",".join(["", *names])] + [f"{name}{',50%' * 8}" for name in names]),
                  "&win-rates=true")
        page.find("Row 1, column 8").send_keys(Keys.ENTER)
        self.assertEqual(page.driver.switch_to.active_element.get_attribute("aria-label"), "Row 2, column 8")
        name = page.find("Name of row 2")
        self.assertGreater(name.rect["x"], 0)
        self.assertLessEqual(name.get_property("scrollWidth"), name.get_property("clientWidth"))
