import Authoring
import Support
import Testing

@Suite struct BatchTests {
  let batch =
    "textfx batch t.csv --font \(TestFonts.inter) --no-system-fonts --text '{{text}}' --size 120x60"

  func statuses(_ script: String, in workspace: Workspace) throws -> String {
    let items = try #require(
      JSON(text: String(decoding: workspace.run(script + " --json").output, as: UTF8.self))["items"]
    ).list
    return items.map { "\($0["row"]?.integer ?? 0)\($0["status"]?.text?.prefix(1) ?? "")" }.joined(
      separator: " ")
  }

  @Test func aRowEqualsTheRenderOfItsTextInEverySize() throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "Text,row\n**a** {{row}} [b]{color=red},x\n")
    try workspace.text("\(batch),80x80 --markup -o 'o/{{row}}{{@row}}-{{size}}.png'")
    #expect(workspace.names(in: "o") == [".textfx", "x1-120x60.png", "x1-80x80.png"])
    try workspace.text(
      "textfx render '**a** {{row}} [b]{color=red}' --font \(TestFonts.inter) --size 80x80 -o own.png"
    )
    #expect(try workspace.image("own.png") == workspace.image("o/x1-80x80.png"))
  }

  @Test func allProblemsComeInOneReportAndNothingIsWritten() throws {
    let workspace = try Workspace()
    try workspace.write(
      "t.csv",
      "id,text,color\na,Fine,red\nb,\u{10FFFD},red\nc,Far too long a word for this Donaudampfschiff,red\na,Twin,red\nd,,red\ne,Hi,rde\n"
    )
    let command = "\(batch) --font-size 20 --color '{{color}}' -o 'o/{{id}}.png' --manifest m.json"
    let ending = try workspace.run(command)
    for part in [
      "row 2 (line 3): column 'text': no font can draw U+10FFFD",
      "row 3 (line 4): column 'text': the text does not fit",
      "row 4 (line 5): column 'id': 'o/a.png' is also the output of row 1",
      "row 5 (line 6): column 'text': the text is empty",
      "row 6 (line 7): column 'color': unknown colour",
    ] {
      #expect(ending.errors.contains(part), "\(ending.errors)")
    }
    #expect(ending.status == 2 && workspace.names() == ["t.csv"])
    #expect(
      try workspace.run(command + " --keep-going").status == 1
        && workspace.names(in: "o") == [".textfx", "a.png"])
    #expect(try statuses(command + " --keep-going", in: workspace) == "1s 2f 3f 4f 5f 6f")
  }

  @Test func aWrongFlagIsReportedOnce() throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "text\na\nb\nc\n")
    #expect(
      try workspace.run("\(batch) --color '{{txet}}'").errors.split(separator: "\n")[0].contains(
        "t.csv, rows 1-3: --color:1:1: unknown variable 'txet'. Did you mean 'text'?"))
  }

  @Test(arguments: [
    ("../x", "o/{{id}}.png"), ("/tmp/x", "{{id}}.png"), ("..", "o/{{id}}/a.png"),
    (".", "o/{{id}}{{id}}/"),
    ("", "{{id}}/a.png"), ("a%d", "{{id}}.png"),
  ])
  func aCellCannotSteerAnOutput(cell: String, path: String) throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "id,text\n\(cell),Hi\n")
    let ending = try workspace.run("\(batch) -o '\(path)' --dry-run")
    #expect(ending.status == 2 && ending.errors.contains("column 'id'"))
  }

  @Test func anEmptyCellTakesTheDefaultAndNeverTheSample() throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "a,b,c\n,,C\n")
    try workspace.write(
      "s.json",
      "{version: 1, vars: {a: 'A'}, samples: {b: 'B'}, layers: [{text: '{{a}}{{b}}{{c}}'}]}")
    #expect(
      try JSON(text: workspace.text("textfx batch t.csv --scene s.json --dry-run --json"))["items"]?
        .list[0]["alt"]?
        .text == "AC")
  }

  @Test func onlyWhatChangedIsRenderedAgain() throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "text,note\na,x\nb,y\n")
    try workspace.text(
      "cp \(TestFonts.inter) f.otf; textfx effects fade --source > e.json; textfx render a --size 40x40 -o p.png"
    )
    let command =
      "textfx batch t.csv --font f.otf --text '{{text}}' --size 40x40 --background p.png --effect e.json --duration 0.2 -o 'o/{{row}}.gif' -o 'o/{{row}}/'"
    let steps = [
      ("", "1r 2r"), ("touch f.otf e.json p.png t.csv", "1s 2s"), ("sed -i s/y/z/ t.csv", "1s 2s"),
      ("sed -i s/b,/c,/ t.csv", "1s 2r"), ("rm o/1.gif", "1r 2s"),
      ("rm o/2/frame_0003.png", "1s 2r"), ("truncate -s 9 o/1.gif", "1r 2s"),
      ("echo >> e.json", "1r 2r"),
      ("cp \(TestFonts.noto("Serif-Regular")) f.otf", "1r 2r"),
      ("textfx render b --size 40x40 -o p.png --quiet", "1r 2r"),
      ("for f in o/.textfx/*; do echo '{' > $f; done", "1r 2r"),
    ]
    for (change, expected) in steps {
      #expect(try statuses("\(change)\n\(command)", in: workspace) == expected, "\(change)")
    }
    #expect(
      try statuses(command + " --force", in: workspace) == "1r 2r"
        && statuses(command + " --plays 2", in: workspace) == "1r 2r")
  }

  @Test func shardsAndAKilledRunGiveTheFilesOfOneRun() throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "text\n" + (1...9).map { "Row \($0)\n" }.joined())
    let command = "\(batch) --effect wave --duration 1 --quiet -o"
    try workspace.text(
      """
      \(command) 'one/{{row}}.mp4' --jobs 3
      for k in 1 2 3; do \(command) 'many/{{row}}.mp4' --shard $k/3 & done; wait
      \(command) 'killed/{{row}}.mp4' --jobs 1 & until [ -e killed/2.mp4 ]; do sleep 0.01; done; kill -KILL $! || true; wait
      while pgrep -f "$PWD/killed" > /dev/null; do sleep 0.01; done
      \(command) 'killed/{{row}}.mp4'
      diff -r -x .textfx one many; diff -r -x .textfx one killed
      """)
    #expect(workspace.names(in: "killed").count == 10)
  }

  @Test(arguments: [
    (
      "SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MIN=0 SLURM_ARRAY_TASK_MAX=2 SLURM_ARRAY_TASK_COUNT=3",
      "auto", "2r 5r"
    ),
    (
      "SLURM_ARRAY_TASK_ID=9 SLURM_ARRAY_TASK_MIN=5 SLURM_ARRAY_TASK_STEP=2 SLURM_ARRAY_TASK_COUNT=3",
      "auto", "3r"
    ),
    ("JOB_COMPLETION_INDEX=0", "auto/2", "1r 3r 5r"),
    ("JOB_COMPLETION_INDEX=1 JOB_COMPLETIONS=2", "auto", "2r 4r"),
    ("", "7/9", ""),
  ]) func aShardIsReadFromTheScheduler(variables: String, shard: String, rows: String) throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "text\na\nb\nc\nd\ne\n")
    #expect(try statuses("\(variables) \(batch) --dry-run --shard \(shard)", in: workspace) == rows)
    #expect(
      try workspace.run("\(batch) --shard 0/2").status == 2
        && workspace.run("JOB_COMPLETION_INDEX=1 \(batch) --shard auto").status == 2)
  }

  @Test func theReviewPageKeepsCellsAsTextAndLinksToItsFiles() throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", "id,text\n\"a \"\"#?<b>\",<script>x</script> &amp;\n")
    try workspace.write(
      "read.py",
      """
      import html.parser, os, urllib.parse
      class Page(html.parser.HTMLParser):
          def handle_starttag(self, tag, attributes):
              assert tag not in ("script", "b")
              for name, value in attributes:
                  if name in ("src", "href"): print(os.path.exists("r/" + urllib.parse.unquote(urllib.parse.urlparse(value).path)))
          def handle_data(self, text):
              if "script" in text: print(text)
      Page().feed(open("r/index.html").read())
      """)
    try workspace.text("\(batch) -o 'o/{{id}}.png' --review r/index.html --sheet r/sheet.png")
    #expect(
      try workspace.text("python3 read.py") == "<script>x</script> &amp;\nTrue\nTrue"
        && workspace.image("r/sheet.png").width == 144)
  }

  @Test(arguments: [
    ("offer,acent\nHi,red", "Did you mean 'accent'?"), ("offer\n#N/A", "a spreadsheet's error"),
    ("id,offer\n1,", "row 1 (line 2): column 'offer': the cell is empty"),
    ("id,offer\n1,\"Open\n2,Fine\n3,\"Quoted\"", "t.csv:2:3: this quote is never closed"),
    ("offer,s\nHi,320x50", "px tall"),
  ]) func aMistakeThatWouldRenderIsCaughtByStrict(table: String, message: String) throws {
    let workspace = try Workspace()
    try workspace.write("t.csv", table)
    let ending = try workspace.run(
      "textfx batch t.csv --scene sale-banner --set s=600x200 --size '{{s}}' --strict -o '{{row}}.png'"
    )
    #expect(ending.status == 2 && ending.errors.contains(message), "\(ending.errors)")
  }
}
