import Formats
import Testing

/// Whatever a batch warns of reaches the terminal, the manifest and the review page.
@Suite struct BatchWarningTests {
  /// Files to make, the flags that use them, and words of the warning.
  struct Case: CustomTestStringConvertible {
    let setup: String
    let flags: String
    let warning: String

    var testDescription: String { warning }
  }

  @Test(arguments: [
    Case(
      setup: #"printf 'text\n\xcf\xf0\xe8\n\xe2\xe5\xf2\n' > t.csv"#, flags: "",
      warning: "is not UTF-8"),
    Case(
      setup: #"printf 'text,txet\na,\nb,\n' > t.csv"#, flags: "--set b=", warning: "nothing has"),
    Case(
      setup: #"echo "{version: 1, layers: [{text: 'a', radius: 2}]}" > s.json"#,
      flags: "--scene s.json", warning: "does not apply"),
    // A file that is read once, for whichever row comes first.
    Case(
      setup: #"echo "{version: 1, layers: [{text: 'a', fit: 'cover'}]}" > s.json"#,
      flags: "--scene '{{s}}' --set s=s.json", warning: "it is for picture and video layers"),
    Case(
      setup: #"printf "// \xe9\n{version: 1, kind: 'static', animators: [{x: 1}]}" > e.json"#,
      flags: "--effect e.json", warning: "read as Windows-1252"),
  ]) func aWarningIsInAllThreePlaces(example: Case) throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "text\na\nb\n")
    let ending = try workspace.run(
      """
      \(example.setup)
      textfx batch t.csv --text '{{text}}' --size 200x100 -o '{{row}}.png' \(example.flags) \\
        --manifest m.json --review r.html
      """)
    #expect(ending.status == 0, "\(ending.errors)")
    #expect(ending.errors.ranges(of: example.warning).count == 1, "\(ending.errors)")
    #expect(try readText("\(workspace.path)/r.html").contains(example.warning))

    let items = try JSON(text: readText("\(workspace.path)/m.json"))["items"]?.list ?? []
    #expect(items.count == 2)
    for item in items {
      let warnings = item["warnings"]?.list.compactMap(\.text) ?? []
      #expect(warnings.count { $0.contains(example.warning) } == 1, "\(warnings)")
    }
  }
}
