import Foundation
import Support

/// Without this, `localizedDescription` would give the type's name and a number.
extension Problem: LocalizedError {
  package var errorDescription: String? { description }
}
