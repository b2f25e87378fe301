import Testing

@testable import ShellSupport
@testable import TestSupport

/// `textfx diff`, and what a batch does about rows that have changed or gone.
@Suite struct DiffTests {
  private static let flags = "t.csv --scene s.json --size 300x200,200x60 -o 'o/{{id}}-{{size}}.gif'"

  /// A campaign, with a copy of it in base/.
  private func makeWorkspace() throws -> Workspace {
    let workspace = try Workspace()
    try workspace.write("t.csv", "id,words,art\na,One,picture.png\nb,Two,\n")
    try workspace.write(
      "s.json",
      """
      {version: 2, duration: 2, fps: 5, layers: [{layout: 'column', layers: [{id: 'art', image: '{{art}}', height: 20},
        {id: 'head', text: '{{words}}', color: 'white', 'font-size': 20, effect: './in.json'},
        {id: 'legal', text: 'Terms', 'font-size': 9, when: 'true'}]}]}
      """)
    try workspace.write("in.json", "{version: 1, kind: 'entrance', animators: [{x: {from: 9}}]}")
    try workspace.text(
      "cp '\(projectRoot)/Tests/References/inputs/picture.png' .; mkdir base; cp *.* base")
    return workspace
  }

  @Test(arguments: [
    ["sed -i s/white/#FFFFFF/ s.json", ""], ["sed -i '2{h;d};3G' t.csv", ""],
    ["mv picture.png b.png; sed -i s/picture/b/ t.csv", ""],
    ["sed -i 's/height: 20/height: \"20px\"/' s.json", ""],
    ["sed -i s/Two/Too/ t.csv", "2 changed: 'head' has other text"],
    ["sed -i s/Terms/Rules/ s.json", "'legal' has other text"],
    ["sed -i \"s/'true'/'aspect < 2'/\" s.json", "'legal' is left out"],
    ["sed -i \"s/': 20/': 18/\" s.json", "'head' is smaller"],
    ["sed -i s/9/19/ in.json", "'head' has another effect"],
    ["sed -i 's/duration: 2/duration: 3/' s.json", "longer, from 2 s to 3 s"],
    [
      "ffmpeg -v error -y -f lavfi -i testsrc=64x48 -frames:v 1 picture.png",
      "1 changed: 'art' shows another picture",
    ],
    ["sed -i s/white/#3A4258/ s.json", "a new warning"],
    ["sed -i s/Two/#REF!/ t.csv", "2 changed: cannot be made"],
    ["sed -i /^b/d t.csv", "2 removed"], ["echo c,Three, >> t.csv", "3 added"],
    ["rm base/s.json", "1 added"],
  ])
  func anEditIsToldInWords(row: [String]) throws {
    let report = try makeWorkspace().text(
      """
      \(row[0])
      textfx diff \(Self.flags) --against base --json | jq -r '.changes[] | "\\(.row) \\(.status): \\(.summary)"'
      """)
    #expect(row[1].isEmpty ? report.isEmpty : report.contains(row[1]), "\(report)")
  }

  @Test func soundCountsWhereItIsHeard() throws {
    let counts = try makeWorkspace().text(
      """
      ffmpeg -v error -f lavfi -i sine=300:d=2 a.wav -f lavfi -i sine=400:d=2 -map 1 base/a.wav
      for ending in mp4 png; do
        textfx diff t.csv --scene s.json --audio a.wav -o "{{id}}.$ending" --against base --json | jq .same
      done
      """)
    #expect(counts == "0\n2")
  }

  @Test func usersTextStaysTextAndOnlyStrictFails() throws {
    let workspace = try makeWorkspace()
    let diff = "textfx diff \(Self.flags) --against base"
    let lines = try workspace.text(
      #"""
      sed -i 's|head|`@all` </script>\\n::error::x|' s.json base/s.json
      sed -i s/Two/Too/ t.csv
      \#(diff) --message-format github --summary s.md --review r.html --quiet
      """#)
    #expect(lines.hasPrefix("::notice title=textfx diff::2 assets") && !lines.contains("\n"))
    #expect(try readText("\(workspace.path)/s.md").contains("- `` '`@all` </script>"))
    #expect(try workspace.text("grep -c '</script>' r.html") == "2")
    #expect(try workspace.run("\(diff) --strict").status == 2)
    try workspace.run("\(diff) --summary t.csv").expectFailure(status: 2, saying: "t.csv")
    #expect(!workspace.names().contains("o"))
  }

  @Test func theManifestSaysWhy() throws {
    let reasons = try makeWorkspace().text(
      """
      why() { textfx batch \(Self.flags) --json "$@" | jq -r '.items[0].outputs[0].reason'; }
      why; why; why --force
      sed -i s/One/Uno/ t.csv; why
      sed -i s/white/gold/ s.json; why
      sed -i s/9/8/ in.json; why
      rm o/a-300x200.gif; why
      """)
    let expected = [
      "it is new", "null", "it was forced", "its text has changed",
      "a key of its scene has changed",
      "'in.json' has changed", "its file was changed or removed",
    ]
    #expect(reasons == expected.joined(separator: "\n"))
  }

  @Test func pruningRemovesOnlyWhatThisBatchMade() throws {
    let workspace = try makeWorkspace()
    let batch = "textfx batch \(Self.flags) -o 'o/{{id}}/{{size}}/'"
    try workspace.text(
      """
      \(batch)
      printf 'id,words,art\\nz,Other,\\n' > other.csv
      \(batch.replacing("t.csv", with: "other.csv"))
      echo mine > o/mine.gif; echo edited >> o/b-200x60.gif
      sed -i /^b/d t.csv
      """)
    let before = try workspace.text("find o -type f | sort")
    #expect(try workspace.run(batch).errors.contains("--prune would remove 3 outputs"))
    for refused in ["--shard 1/2", "--where true"] {
      try workspace.run("\(batch) --prune \(refused)").expectFailure(
        status: 2, saying: "only some rows")
    }
    try workspace.text("\(batch) --prune --dry-run")
    try workspace.run("echo 'c,#REF!,' >> t.csv; \(batch) --prune --keep-going; sed -i /^c/d t.csv")
    #expect(try workspace.text("find o -type f | sort") == before)

    try workspace.text("\(batch) --prune")
    let left = try workspace.text("ls o/*.gif | xargs; find o/b -name '*.png' | wc -l")
    #expect(
      left
        == "o/a-200x60.gif o/a-300x200.gif o/b-200x60.gif o/mine.gif o/z-200x60.gif o/z-300x200.gif\n0"
    )
  }

  @Test func aBatchIsKnownHoweverItsPathsAreSpelled() throws {
    let workspace = try makeWorkspace()
    let left = try workspace.text(
      """
      batch() { textfx batch "$1" --scene s.json --size $2 -o "$3/{{id}}-{{size}}.png" --quiet "${@:4}"; }
      batch t.csv 300x200 o; batch t.csv 200x60 o
      sed -i /^b/d t.csv
      batch "$PWD/t.csv" 300x200 ./o --prune
      ls o | xargs
      """)
    #expect(left == "a-200x60.png a-300x200.png b-200x60.png")
    try workspace.run("textfx batch - --text '{{id}}' --prune < t.csv").expectFailure(
      status: 2, saying: "standard input")
  }

  @Test(arguments: [
    ["sed -i s/Two/Too/ t.csv", "$PWD/t.csv --scene s.json", "1"],
    ["sed -i s/Terms/Rules/ s.json", "t.csv --scene $PWD/s.json", "2"],
    [#"sed -i 's/fps: 5/&, "first-frame": "rest"/' s.json"#, "t.csv --scene s.json", "2"],
    ["sed -i 's/fps: 5/&, plays: 2/' s.json", "t.csv --scene s.json", "2"],
    [#"sed -i 's/fps: 5/&, "max-bytes": 100/' s.json"#, "t.csv --scene s.json", "2"],
    ["sed -i s/Two/Too/ t.csv", "t.csv --text Hi -o '{{words}}.png'", "1"],
    [
      #"printf '1\n00:00:00,000 --> 00:00:00,980\nHi\n' > c.srt; sed s/0,980/1,000/ c.srt > base/c.srt"#,
      "t.csv --captions c.srt --duration 2 --fps 5 -o '{{row}}.srt'", "2",
    ],
  ])
  func noEditGoesUnseen(row: [String]) throws {
    let count = try makeWorkspace().text(
      """
      \(row[0])
      textfx diff -o '{{row}}.gif' \(row[1]) --size 300x200 --against base --json | jq '.changes | length'
      """)
    #expect(count == row[2])
  }

  @Test func anOutputBelongsToTheBatchThatHasLastWantedIt() throws {
    let left = try Workspace().text(
      """
      batch() { textfx batch "$@" --text '{{id}}' --size 100x50 -o 'o/{{id}}.png' --quiet; }
      printf 'id\\na\\nb\\nc\\n' > a.csv; batch a.csv
      printf 'id\\na\\n' > a.csv; printf 'id\\nb\\n' > b.csv
      batch b.csv; batch a.csv --prune
      ls o | xargs
      """)
    #expect(left == "a.png b.png")
  }
}
