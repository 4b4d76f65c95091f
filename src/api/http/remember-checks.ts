import { getMetadataStorage, type MetadataStorage } from 'class-validator';

type Checks = ReturnType<MetadataStorage['getTargetValidationMetadatas']>;

/**
 * For each object that it validates, class-validator searches every class for inherited checks, which is half of
 * its work. The answer depends on the class alone, since we use no groups or schemas.
 */
export function rememberChecks(): void {
  const storage = getMetadataStorage();
  const search = storage.getTargetValidationMetadatas.bind(storage);
  const found = new WeakMap<object, Checks>();
  storage.getTargetValidationMetadatas = (type, ...options) => {
    if (!found.has(type)) found.set(type, search(type, ...options));
    return found.get(type) as Checks;
  };
}
