import Support
import Testing

@testable import Formats

@Suite struct ListTests {
  private func texts(_ values: TestValues, _ list: String, _ template: String) throws -> [String?] {
    try values.items(of: list).map { try $0.fill(template) }
  }

  @Test(arguments: [
    #"["a", "b", 1.50]"#, "a|b|1.50", " a \n\n b |1.50|", "a\r\nb\r\n1.50", " ['a','b',1.50,]",
  ])
  func aCellIsAListOrIsSplit(cell: String) throws {
    let found = try texts(TestValues(cell: cell), "{{ v }}", "{{@index}}/{{@count}} {{item}}")
    #expect(found == ["1/3 a", "2/3 b", "3/3 1.50"])
  }

  @Test func textMayOpenWithABracketAndABrokenListMayNot() throws {
    #expect(try texts(TestValues(cell: "[New] a|b"), "v", "{{item}}") == ["[New] a", "b"])
    #expect(try texts(TestValues(cell: ""), "v", "{{item}}") == [])
    let broken = problem { try TestValues(cell: #"["a", "b""#).items(of: "v") }
    #expect(broken.hasPrefix("column 'v': 'v' is not a sound JSON list"))
  }

  @Test func aKeyThatOnlySomeItemsHaveIsEmptyInTheOthers() throws {
    var values = try TestValues("{v: [{name: 'a'}, {name: 'b', color: 'red'}]}")
    #expect(try texts(values, "v", "{{item.name}}:{{item.color}}") == ["a:", "b:red"])
    #expect(try texts(values, "v", "{{item.color}}") == [nil, "red"])
    #expect(problem { try texts(values, "v", "{{item.nane}}") }.contains("mean 'item.name'"))
    values.variables.defaults["item.color"] = Setting("blue", at: nil)
    #expect(try texts(values, "v", "{{item.color}}") == ["blue", "red"])
  }

  @Test func repeatsNest() throws {
    let values = try TestValues("{v: [{sub: [{a: 1}, {a: 2}]}, {}, {sub: [{b: 3}]}], t: 'T'}")
    let found = try values.items(of: "v").map { outer in
      try texts(outer, "item.sub", "{{t}}{{@index}}:{{item.a}}{{item.b}}")
    }
    #expect(found == [["T1:1", "T2:2"], [], ["T1:3"]])
  }

  @Test func aJSONTableHoldsListsAndKeepsItsDottedColumns() throws {
    let table = """
      [{"id": 1, "Items": [{"n": 1.250}, {"n": "1.250"}], "size": {"w": 3}},
       {"id": 2, "items": [{"note": "x"}]}, {"id": 3}]
      """
    var first = try TestValues(table: table, as: "t.json")
    first.locale = "de"
    #expect(try texts(first, "items", "{{item.n|plain}}{{item.note}}") == ["1.250", "1250"])
    #expect(try first.fill("{{items.0.n}} {{size.w}}") == "1.250 3")
    #expect(problem { try first.fill("{{items}}") as Any }.contains("'items' is a list"))
    first.variables.builtIn["size"] = "300x250"
    #expect(try first.fill("{{size}}") == "300x250")
    #expect(try TestValues(table: table, as: "t.json", row: 2).items(of: "items").isEmpty)
  }

  @Test func itemsOfACellAreCells() throws {
    let item = try #require(try TestValues(cell: "../a|b").items(of: "v").first)
    let message = problem { try item.fill("{{item}}.png", for: .run.output) as Any }
    #expect(message.hasPrefix("column 'v': '../a' cannot be part of an output's name"))
  }

  @Test func aThousandItemsAreTheLimit() throws {
    func list(_ count: Int) throws -> [TestValues] {
      try TestValues(cell: String(repeating: "a|", count: count)).items(of: "v")
    }
    #expect(try list(1000).count == 1000)
    #expect(problem { try list(1001) }.contains("1,001 items; the limit is 1,000"))
  }

  @Test func aScenesVariablesMayBeListsAndObjects() throws {
    let vars = "vars: {tags: ['a', 'b'], price: {net: 9.90}},"
    let layers = "layers: [{text: '{{tags.1}} {{price.net}} {{= count(tags)}}'}]"
    let own = try Rendered(scene: vars + layers)
    #expect(own.lines == ["b 9.90 2"] && own.warnings == [])
    let given = try Rendered(scene: vars + layers, #"--set tags=["x","y","z"] --set price={net:1}"#)
    #expect(given.lines == ["y 1 3"] && given.warnings == [])
    let whole = problem { try Rendered(scene: vars + "layers: [{text: '{{price}}'}]") }
    #expect(whole.contains("'price' is an object") && whole.contains("{{price.net}}"))
  }

  // MARK: --vars

  @Test func cellsWinOverSetAndSetOverFilesAndFilesOverTheScene() throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "a,lang\ncell,de\n")
    try workspace.write("all.json", "{a: 'all', b: 'all', c: 'all', d: 'all', spare: 1}")
    try workspace.write("de.json", "\u{FEFF}{\"c\": \"de\"}\r\n")
    let layers = "layers: [{text: '{{a}} {{b}} {{c}} {{d}} {{e}}'}]"
    try workspace.write("s.json", "{version: 2, vars: {d: 'scene', e: 'scene'}, \(layers)}")
    let report = try workspace.text(
      """
      textfx batch t.csv --scene s.json --vars all.json --vars '{{lang}}.json' --set b=set \
        --strict --dry-run --json -o a.png --background black
      """)
    #expect(try JSON(text: report)["items"]?.list.first?["alt"]?.text == "cell set de all scene")
  }

  @Test func theFileIsAnInput() throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "id\n1\n")
    try workspace.write("v.json", "{name: 'Ada'}")
    let batch = "textfx batch t.csv --text '{{name}}' --vars v.json --size 99x40 -o a.png"
    try workspace.run("\(batch) --manifest v.json").expectFailure(status: 2, saying: "v.json")
    try workspace.run("cp v.json v.png; textfx render '{{name}}' --vars v.png -o v.png")
      .expectFailure(status: 2, saying: "overwrite")

    func status() throws -> String? {
      try JSON(text: workspace.text("\(batch) --json"))["items"]?.list.first?["status"]?.text
    }
    #expect(try [status(), status()] == ["rendered", "skipped"])
    try workspace.write("v.json", "{name: 'Bob'}")
    #expect(try status() == "rendered")
  }

  @Test func aWrongFileAndAMisspeltNameAreReported() throws {
    let workspace = try Workspace()
    try workspace.run("echo '[{}]' | textfx render a --vars - --dry-run")
      .expectFailure(status: 2, saying: "standard input:1:1: the variables are not one object")
    try workspace.write("s.json", "{version: 2, vars: {title: 'a'}, layers: [{text: '{{title}}'}]}")
    try workspace.run("echo '{titel: 1}' | textfx render --scene s.json --vars - --dry-run")
      .expectFailure(status: 0, saying: "Did you mean 'title'?")
  }
}
