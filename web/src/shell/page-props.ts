import type { Visitor } from '../account/visitor.js';
import type { Route } from './route.js';

export interface PageProps {
  route: Route;
  visitor: Visitor | null;
  onVisitorChange: () => void;
}
