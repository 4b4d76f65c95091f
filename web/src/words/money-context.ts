import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { Money } from './money.js';

/** The chips that the amounts below it count. */
export const MoneyContext = createContext(new Money());

export const useMoney = (): Money => useContext(MoneyContext);
