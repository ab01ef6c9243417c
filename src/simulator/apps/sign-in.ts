import type { AppDefinition } from '../ui/app.js';
import { UiElement } from '../ui/element.js';
import { rect } from '../ui/geometry.js';
import { TextBuffer } from '../ui/text-buffer.js';
import { button, field, staticText } from '../ui/widgets.js';

export const signIn: AppDefinition = {
  bundleId: 'dev.portproof.signin',
  name: 'Accounts',
  start(app) {
    let signedIn: string | null = null;
    const status = staticText('Signed out', rect(20, 270, 320, 22), 'status');
    const say = (text: string) => (): void => {
      status.value = text;
    };
    const submit = (): void => {
      if (!username.buffer.text || !password.buffer.text) return;
      signedIn = username.buffer.text;
      status.value = `Signed in as ${signedIn}`;
    };
    const username = field('TextField', rect(20, 44, 320, 24), {
      identifier: 'username',
      label: 'User name',
      placeholder: 'name@example.com',
    });
    const password = field('SecureTextField', rect(20, 78, 320, 24), { identifier: 'password', label: 'Password' });
    const digitsOnly = new TextBuffer('', (text) => text.replace(/\D/g, '').slice(0, 4));
    const code = field(
      'TextField',
      rect(20, 112, 120, 24),
      { identifier: 'code', placeholder: '4 digits' },
      digitsOnly,
    );
    const remember = new UiElement('CheckBox', rect(20, 148, 160, 22), { title: 'Remember me', value: 0 });
    remember.on.click = () => {
      remember.value = Number(!remember.value);
    };
    const duration = new UiElement('Slider', rect(200, 148, 140, 22), { identifier: 'duration', value: 0.5 });
    duration.on.adjust = (position) => {
      duration.value = position;
    };
    app.onKey = (key) => {
      if (key === 'Return' || key === 'Enter') submit();
    };
    app.openWindow('Welcome', rect(600, 280, 360, 310), [
      username,
      password,
      code,
      new UiElement('Group', rect(20, 148, 320, 22), { label: 'Options' }, [remember, duration]),
      new UiElement('Link', rect(20, 184, 180, 22), { title: 'Forgot password?', on: { click: say('Link sent') } }),
      button('', rect(20, 226, 96, 28), say('Help shown'), { identifier: 'help', label: 'Get help' }),
      button('Register', rect(130, 226, 100, 28), say('Registered'), { identifier: 'register', enabled: false }),
      button('Sign In', rect(240, 226, 100, 28), submit, { identifier: 'submit' }),
      button('Collapsed', rect(20, 260, 0, 0), say('Collapsed pressed'), { identifier: 'collapsed' }),
      button('Astray', rect(-3000, 226, 100, 28), say('Astray pressed'), { identifier: 'astray' }),
      status,
    ]);
    app.focus(username);
    return () => ({
      username: username.buffer.text,
      password: password.buffer.text,
      code: code.buffer.text,
      remember: remember.value === 1,
      duration: duration.value,
      status: status.value,
      signedIn,
    });
  },
};
