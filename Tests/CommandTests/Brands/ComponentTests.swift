import Testing

@testable import ShellSupport
@testable import TestSupport

/// Layers with variables of their own.
@Suite struct ComponentTests {
  private static let tag =
    "tag: {vars: {label: {type: 'text'}, n: {type: 'number', default: 1, max: 5}}, text: '{{label}} {{n}}'}"

  private func texts(_ keys: String, _ flags: String = "") throws -> [String] {
    try Rendered(scene: keys, version: 2, flags).composed.placedLayers.compactMap(\.text)
  }

  @Test func eachTermSeesTheVariablesOfWhereItIsWritten() throws {
    let scene = """
      vars: {label: 'outer', list: 'a|b'},
      components: {\(Self.tag), pair: {vars: {label: 'x'}, layout: 'row', layers: [
        {use: 'tag', vars: {label: '({{label}})', n: 2}}, {text: '{{label}}'}]}},
      layers: [{layout: 'column', layers: [{repeat: 'list', use: 'pair', vars: {label: '{{label}}-{{item}}'}},
        {use: 'tag', vars: {label: 'inner'}, text: '{{label}}'}]}]
      """
    #expect(try texts(scene) == ["(outer-a) 2", "outer-a", "(outer-b) 2", "outer-b", "outer"])
  }

  @Test func aValueStaysAValue() throws {
    let scene = """
      components: {loud: {vars: {words: ''}, markup: true, text: '**{{words}}**'}},
      layers: [{use: 'loud', vars: {words: '{{v}}!'}}]
      """
    #expect(try texts(scene, "--set v=[a]{color=red}{{v}}") == ["[a]{color=red}{{v}}!"])
  }

  @Test(arguments: [
    ["89.00EUR 129.00EUR", "€89.00 -31% €129.00"], ["10EUR 10EUR", "€10"],
    ["99.5EUR 100EUR", "€99.50 €100"],
  ])
  func aDiscountIsRoundedDown(row: [String]) throws {
    let prices = row[0].split(separator: " ")
    let scene = "layers: [{use: 'price', vars: {value: '\(prices[0])', was: '\(prices[1])'}}]"
    #expect(try texts(scene).joined(separator: " ") == row[1])
  }

  @Test func aRatingIsFilledInProportion() throws {
    func filled(_ value: Double) throws -> Double {
      let layer = "{use: 'rating', vars: {value: \(value), size: 30, empty: 'transparent'}}"
      return try Rendered(layers: layer, "--size 600x300 --background transparent").image().ink()
        .area
    }
    // A star is symmetric, so half of its width holds half of its area.
    #expect(abs(try filled(2.5) / filled(5) - 0.5) < 0.005)
  }

  @Test(arguments: [
    ["{use: 'tag'}", "needs 'label'"],
    ["{use: 'tag', vars: {labl: 'a'}}", "Did you mean 'label'?"],
    ["{use: 'tag', vars: {label: ''}}", "which is empty"],
    ["{use: 'tag', vars: {label: 'a', n: 6}}", "at most 5"],
    ["{use: 'tag', vars: {label: 'a', n: 'x'}}", "is not a number"],
    ["{use: 'buton'}", "Did you mean 'button'?"],
    ["{text: 'a', vars: {b: 1}}", "are for its component"],
    ["{use: './self.json'}", "uses itself"],
  ])
  func aWrongUseIsRefused(row: [String]) throws {
    let workspace = try Workspace()
    try workspace.write("self.json", "{version: 1, layers: [{use: './self.json'}]}")
    try workspace.write("s.json", "{version: 2, components: {\(Self.tag)}, layers: [\(row[0])]}")
    try workspace.run("textfx render --scene s.json -o a.png").expectFailure(
      status: 2, saying: row[1])
  }

  @Test(arguments: [[7, 30], [9, 1]]) func nestingIsBounded(shape: [Int]) throws {
    let levels = (1...shape[0]).map { level in
      let uses = Array(repeating: "{use: 'c\(level - 1)'}", count: shape[1])
      return "c\(level): {layers: [\(uses.joined(separator: ","))]}"
    }
    let scene =
      "components: {c0: {text: 'a'}, \(levels.joined(separator: ","))}, layers: [{use: 'c\(shape[0])'}]"
    #expect(problem { try Rendered(scene: scene, version: 2) }.contains("limit"))
  }

  @Test func rowsKeepTheirOwnValuesAndTheirFence() throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "stars,label,face\n1,A,\n4,B,\n1,C,../a.png\n")
    try workspace.write(
      "s.json",
      """
      {version: 2, size: '300x200', layers: [{layout: 'column', layers: [{use: 'rating', vars: {value: '{{stars}}'}},
        {use: 'button', vars: {label: '{{label}}', size: 9}}, {use: 'avatar', vars: {photo: '{{face}}'}}]}]}
      """)
    let batch = try workspace.run("textfx batch t.csv --scene s.json --keep-going -o '{{row}}.png'")
    batch.expectFailure(status: 1, saying: "a cell may name no other file")
    try workspace.text(
      "textfx render --scene s.json --set stars=4 --set label=B --set face= -o b.png; cmp 2.png b.png"
    )
  }

  @Test func theClockShowsEachSecondOfItsMinute() throws {
    let workspace = try Workspace()
    try workspace.text(
      """
      timer() { textfx render --scene timer --set until=2030-01-02T00:00+01:00 --quiet --format rgba -o - "$@"; }
      for second in 01 02 03 59; do
        cmp <(timer --now 2029-12-31T22:59:58Z --frames $second-$second) \
          <(timer --now "$(date -u -d "2029-12-31 22:59:58 UTC + $second seconds" +%FT%TZ)" --frames 0-0)
      done
      """)
    let figures = try texts(
      "layers: [{use: 'clock', vars: {to: '2030-01-02', run: 1}}]",
      "--size 900x300 --now 2029-12-29T21:55:54")
    #expect(figures == ["3", "DAYS", "02", "HOURS", "04", "MINUTES", "06", "SECONDS"])
  }

  @Test(arguments: [
    ["20.00 EUR", "", "€20.00"], ["30.00 EUR", "", "€24.00"],
    ["20.00 EUR", "2027-01-05/2027-01-10", "€20.00"],
    ["20.00 EUR", "2027-01-05/2027-01-09", "€24.00"],
    ["20.00 EUR", "2027-01-10T13:00-0800/2027-02-01T15:30-0800", "€24.00"],
    ["20.00 EUR", "2027-01-10T13:00+0200/2027-02-01T15:30+0200", "€20.00"],
  ])
  func aProductAdShowsThePriceThatHolds(row: [String]) throws {
    let price = try Workspace().text(
      """
      textfx render --scene product-ad --set title=Cup --set 'price=24.00 EUR' --set 'sale_price=\(row[0])' \
        --set sale_price_effective_date=\(row[1]) --now 2027-01-10T12:00Z --dry-run --json -o a.png |
        jq -r .alt | sed -n 2p
      """)
    #expect(price == row[2])
  }

  @Test(arguments: [
    ["product-ad --set title=A --set 'price=24 EUR' --set 'sale_price=20 USD'", "one currency"],
    ["launch --set product=A --set sketch=true --set device=Phone", "Did you mean 'phone'?"],
    ["launch --set product=A --set 'values=1|-19'", "cannot be -19"],
  ])
  func aValueThatWouldMisleadIsRefused(row: [String]) throws {
    try Workspace().run("textfx render --dry-run -o a.png --scene \(row[0])").expectFailure(
      status: 2, saying: row[1])
  }
}
