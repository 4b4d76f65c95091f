import './shell/base.css';
import { render } from 'preact';
import { App } from './shell/app.js';

render(<App />, document.getElementById('app')!);
