import '@fontsource-variable/inter/wght.css';
import './theme.css';
import './base.css';

import { mount } from 'svelte';

import { start } from './app/start';
import App from './shell/App.svelte';
import { screens } from './shell/registry';

void Promise.all([start(), screens[0]?.load()]).then(() => mount(App, { target: document.body }));
