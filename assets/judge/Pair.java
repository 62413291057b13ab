// Online judges supply this class, which a JDK no longer has.
package javafx.util;

import java.util.AbstractMap;
import java.util.Objects;

public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
  public Pair(K key, V value) {
    super(key, value);
  }

  @Override
  public int hashCode() {
    return 13 * Objects.hashCode(getKey()) + Objects.hashCode(getValue());
  }
}
