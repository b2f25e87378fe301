import Assets
import Document
import Export
import Platform
import Support
import Syntax
import Tables
import Values

/// What a command line says of one run, and no scene can.
package typealias RunOptions = KeyedValues<RunKeys>

/// The flags that are no keys of a scene.
@usableFromInline package final class RunKeys: KeySet {
  @usableFromInline package static let keys = RunKeys()
  @usableFromInline package static let options = declaredOptions()

  // MARK: What to render

  package let set = ListKey(
    .text, "set", .assignment(like: "name=Ada"),
    help: """
      Fills {{NAME}} with literal text, or {{NAME|markup}} with markup. {{{{ is then a literal {{.
      """)
  package let vars = ListKey(
    .text, "vars", .text("FILE.json"), .path,
    help: "Fills variables from one JSON object, lists included. --set wins over it.")
  package let encoding = Key(
    .text, "encoding", .text("NAME"),
    help: """
      The encoding of every text file that has no byte order mark, such as windows-1252 or \
      shift_jis. Default: UTF-8.
      """)
  package let map = ListKey(
    .text, "map", .assignment(like: "offer=title").shown(as: "NAME=COLUMN"),
    help: "In a batch, fills {{NAME}} from a column of another name.")
  package let now = Key(
    .text, "now", .moment,
    help: "What {{@now}} is, in ISO 8601. Default: SOURCE_DATE_EPOCH, else the clock.")
  package let scene = Key(
    .scene, "scene", .presetName, .preset(.scenes),
    help: "A scene from 'textfx scenes', or a scene file. Flags override it.")
  package let printScene = Key(
    .scene, "print-scene", .toggle,
    help: "Prints the scene that the flags amount to, and renders nothing.")

  // MARK: Output

  package let output = ListKey(
    .output, "output", .text("PATH", .path),
    help: """
      DIR/ or NAME%04d.png for frames, - for standard output, or a name that ends in \
      \(OutputFormat.dottedEndings().listed(with: "or")). A .png or .jpg is a still. Default: frames/.
      """)
  package let format = Key<Output.StreamFormat>(
    .output, "format", .choice,
    help: "What -o - writes. rgba is raw, with straight alpha, and jpg is one picture.")
  package let frames = Key(
    .output, "frames", .frameRange,
    help: "Renders only these frames, B included. They keep their numbers.")
  package let at = Key(
    .output, "at", Grammar.time.or("rest").shown(as: "TIME|rest"),
    help:
      "The moment that a still shows; with it, -o - writes one picture. Default: rest, when the most text stands still."
  )
  package let ffmpeg = Key(
    .output, "ffmpeg", .text("PATH", .path),
    help: "Default: TEXTFX_FFMPEG, then ffmpeg in PATH.")
  package let offline = Key(
    .output, "offline", .toggle,
    help: "Takes every URL from the cache, and fetches nothing.")
  package let allowHost = ListKey(
    .output, "allow-host", .host,
    help: "Lets a URL from a table's cell lead to this host, though its address is not public.")
  package let gifWriter = Key<GIFWriter>(
    .output, "gif-writer", .choice,
    help: "What codes a GIF. Default: builtin.")
  package let sheet = Key(
    .output, "sheet", .text("PATH.png", .path),
    help:
      "Writes a labelled contact sheet of the clip, of a batch's rows, or of a check's findings.")
  package let dryRun = Key(
    .output, "dry-run", .toggle,
    help: "Runs the checks, and writes nothing. It cannot judge --max-bytes.")
  package let strict = Key(
    .output, "strict", .toggle,
    help: "Makes warnings errors.")
  package let jobs = Key(
    .output, "jobs", .integer(in: 1...1024),
    help: "Frames to work on at once. Default: the available cores.")
  package let json = Key(
    .output, "json", .toggle,
    help: "Prints the result as JSON.")
  package let quiet = Key(
    .output, "quiet", .toggle,
    help: "Prints only warnings, errors and what --json asks for.")

  // MARK: Batch

  package let keepGoing = Key(
    .batch, "keep-going", .toggle,
    help: "Renders the good rows, and exits 1 if any was bad.")
  package let force = Key(
    .batch, "force", .toggle,
    help: "Renders again the outputs whose inputs have not changed.")
  package let prune = Key(
    .batch, "prune", .toggle,
    help: "Removes the outputs that this batch has made for rows that are gone.")
  package let shard = Key(
    .batch, "shard", Grammar("K/N|auto", suggestions: ["auto"]) { try Shard(parsing: $0) },
    help: """
      Renders every Nth row, from row K. auto reads a Slurm array; auto/N a Kubernetes indexed job.
      """)
  package let manifest = Key(
    .batch, "manifest", .text("PATH", .path),
    help: "Writes what became of each row, as JSON.")
  package let review = Key(
    .batch, "review", .text("PATH.html", .path),
    help: "Writes a page that plays every result, or shows a diff with a slider.")
  package let worksheet = Key(
    .batch, "worksheet", .text("NAME"),
    help: "The sheet of a workbook that has the rows. Default: the first that is visible.")
  package let delimiter = Key(
    .batch, "delimiter", Grammar("CHARACTER") { try DataTable.delimiter($0) },
    help: "Such as ; or tab. Default: detected.")
  package let hiddenRows = Key<TableOptions.HiddenRows>(
    .batch, "hidden-rows", .choice,
    help: "What becomes of a sheet's hidden or filtered rows. Without it, such a sheet is refused.")
  package let filter = Key(
    .batch, "where", .text("EXPRESSION"),
    help: "Takes only the rows for which this is true, such as \"price < 50\".")
  package let groupBy = Key(
    .batch, "group-by", .text("COLUMN"),
    help: "Makes one row of those that share this cell, with the first filled cell of each column.")
  package let assetDir = ListKey(
    .batch, "asset-dir", .text("DIR"), .path,
    help: """
      A folder in which cells may name files, besides the working folder, the table's and the scene's.
      """)

  // MARK: Checking

  package let data = Key(
    .check, "data", .text("TABLE"),
    help: "Takes every row of a table, as batch does.")
  package let budgets = Key(
    .check, "budgets", .toggle,
    help: "Tells how many characters of ordinary text each variable holds in each size.")
  package let stress = Key(
    .check, "stress", .toggle,
    help: "Also tries long, right-to-left, CJK and empty values.")
  package let messageFormat = Key<MessageFormat>(
    .check, "message-format", .choice,
    help: "With github, findings are annotations for GitHub Actions. Default: human.")

  // MARK: Comparing

  package let against = Key(
    .diff, "against", .text("DIR", .path),
    help: "Another copy of the working folder, in which the same command is resolved.")
  package let summary = Key(
    .diff, "summary", .text("PATH.md", .path),
    help: "Writes what has changed in Markdown, for a pull request.")

  // MARK: Servers

  package let port = Key(
    .server, "port", .integer(in: 0...65535),
    help: "The port of a preview or a server. Default: any that is free.")
  package let host = Key(
    .server, "host", .networkAddress,
    help:
      "The address that serve listens on. Any but loopback needs TEXTFX_SERVE_KEY. Default: 127.0.0.1."
  )

  // MARK: The captions command

  package let captionStyle = Key(
    .transcript, "style", .presetName, .preset(.captions),
    help: "A style from 'textfx styles', or a style file. Default: plain.")
  package let model = Key(
    .transcript, "model", .text("PATH", .path),
    help: "Transcribes the video or sound file with this whisper.cpp model, such as ggml-base.bin.")
  package let whisper = Key(
    .transcript, "whisper", .text("PATH", .path),
    help: "Default: TEXTFX_WHISPER, then whisper-cli in PATH.")

  // MARK: Listings

  package let source = Key(
    .listing, "source", .toggle,
    help: "Prints the preset's file.")
}

extension Grammar where Value == String {
  fileprivate static let host = Grammar("HOST") { text in
    let isAddress = NetworkAddress(AddressRule.plain(text)) != nil
    guard isAddress || (!text.isEmpty && !text.contains(where: ":/*@, ".contains)) else {
      throw Problem.wrong(
        text, is: "a host", fix: "Give its name alone, such as images.example.com or 127.0.0.1.")
    }
    return text
  }
}

extension Grammar where Value == NetworkAddress {
  fileprivate static let networkAddress = Grammar("ADDRESS") { text in
    guard let address = NetworkAddress(text == "localhost" ? "127.0.0.1" : AddressRule.plain(text))
    else {
      throw Problem.wrong(text, is: "an address", fix: "Write it like 127.0.0.1, 0.0.0.0 or ::1.")
    }
    return address
  }
}

/// How findings are printed.
package enum MessageFormat: String, CaseIterable, Sendable {
  case human, github
}

extension Flags {
  /// How many frames or rows to work on at once.
  package var jobs: Int {
    get throws { try value(of: Option.run.jobs) ?? Machine.cores }
  }

  /// A wrong value permits nothing here, and is reported with the run's other flags.
  package var network: Downloads.Options {
    var options = Downloads.Options()
    options.isOffline = (try? isOn(Option.run.offline)) ?? true
    options.allowedHosts = all(.run.allowHost).map(\.text)
    return options
  }

  package var encoding: TextEncoding? {
    self[Option.run.encoding].map { TextEncoding(name: $0.text, place: $0.place) }
  }
}

extension TableOptions {
  /// Those that every command which reads a table takes.
  package static let flags: [Option] = [
    .run.worksheet, .run.hiddenRows, .run.delimiter, .run.assetDir, .run.filter, .run.groupBy,
  ]

  package init(flags: Flags) throws {
    self.init()
    encoding = flags.encoding
    delimiter = try flags.value(of: Option.run.delimiter)
    worksheet = flags[.run.worksheet]
    hiddenRows = try flags.value(of: Option.run.hiddenRows)
    assetFolders = flags.all(.run.assetDir).map {
      Setting(flags.folder.appending(path: $0.text), at: $0.place)
    }
    assetFolders.append(Setting(flags.folder, at: nil))
    groupColumn = flags[.run.groupBy]
  }
}
