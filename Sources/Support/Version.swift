/// A batch renders again when this changes, so it must change whenever frames may.
package let productVersion = "0.4.0"
