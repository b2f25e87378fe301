// As `import SwiftUI` does, this one import brings Foundation's mathematics and geometry.
@_exported import Foundation
@_exported import TextEffects
